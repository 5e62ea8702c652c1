#pragma once

#include "server/hall/broadcast/broadcaster.hpp"
#include "server/hall/expiry/expiry.hpp"

namespace dicehall {

/// The parts of a hall. Each owns its own state, and knows only of those above it.
struct Services {
  Services(Environment given, Transport& transport, Peers& other_halls)
      : environment(std::move(given)),
        peers(other_halls),
        outbox(transport, limit_or_endless(environment.settings.queries_per_commit)),
        sessions(environment, transport, outbox) {}

  Environment environment;
  Peers& peers;
  Outbox outbox;
  SolverQueue solver;
  Limiter limiter{environment};
  Pacer pacer{environment};
  Rooms rooms{
      environment, outbox, solver, pacer, peers, [this](const PlayerId& player, TableId table) {
        broadcaster.tell_of_seat(player, table);
      }};
  Sessions sessions;
  Expiry expiry{environment, outbox, rooms, sessions};
  MatchQueue queue{environment, outbox, rooms, sessions};
  Broadcaster broadcaster{outbox, limiter, rooms, sessions, queue, peers};
};

}  // namespace dicehall
