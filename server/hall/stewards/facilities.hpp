#pragma once

#include "server/hall/broadcast/broadcaster.hpp"
#include "server/hall/solver/solver_queue.hpp"

namespace dicehall {

/// The parts of the hall that a Steward works with.
struct Facilities {
  const Environment& environment;
  Gate& gate;
  Outbox& outbox;
  Reader& reader;
  Chronicle& chronicle;
  SolverQueue& solver;
  Peers& peers;
  Rooms& rooms;
  Broadcaster& broadcaster;
};

/// A Croupier for a table, and a Director for a tournament.
std::unique_ptr<Steward> appoint_steward(const Facilities& hall, Room& room);

}  // namespace dicehall
