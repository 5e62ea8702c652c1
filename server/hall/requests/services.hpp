#pragma once

#include "server/hall/expiry/expiry.hpp"
#include "server/hall/expiry/tidier.hpp"
#include "server/hall/stewards/facilities.hpp"

namespace dicehall {

/// The parts of a hall. Each owns its own state, and knows only of those above it.
struct Services {
  Services(Environment given, Transport& transport, Peers& other_halls)
      : environment(std::move(given)),
        peers(other_halls),
        outbox(environment.settings, transport, gate),
        sessions(environment, transport, outbox) {}

  Environment environment;
  Peers& peers;
  Gate gate{environment};
  Outbox outbox;
  Reader reader{gate, outbox};
  Chronicle chronicle{environment, outbox};
  SolverQueue solver;
  Orders orders{environment};
  Limiter limiter{environment.settings, environment.now};
  Rooms rooms{environment, gate, outbox, reader, chronicle, peers, [this](Room& room) {
                return appoint_steward(facilities, room);
              }};
  Sessions sessions;
  Expiry expiry{environment, outbox, rooms, sessions};
  Tidier tidier{environment.now, outbox, rooms};
  MatchQueue queue{environment, gate, outbox, rooms, sessions};
  Broadcaster broadcaster{environment, outbox, orders, rooms, sessions, queue, peers};
  Facilities facilities{environment, gate,  outbox, reader,     chronicle,
                        solver,      peers, rooms,  broadcaster};
};

}  // namespace dicehall
