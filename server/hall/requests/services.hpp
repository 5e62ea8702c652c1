#pragma once

#include "server/hall/director/director.hpp"
#include "server/hall/expiry/expiry.hpp"
#include "server/hall/expiry/tidier.hpp"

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
  Chronicle chronicle{environment, outbox};
  SolverQueue solver;
  Orders orders{environment};
  Limiter limiter{environment};
  Pacer pacer{environment};
  Rooms rooms{environment, outbox, chronicle, solver, pacer, peers, rooms_listeners()};
  Sessions sessions;
  Expiry expiry{environment, outbox, rooms, sessions};
  Tidier tidier{environment.now, outbox, rooms};
  MatchQueue queue{environment, outbox, rooms, sessions};
  Broadcaster broadcaster{environment, outbox, orders, rooms, sessions, queue, peers};
  Director director{environment, outbox, pacer, rooms, broadcaster};

 private:
  Rooms::Listeners rooms_listeners() {
    return {.seated = [this](const PlayerId& player,
                             TableId table) { broadcaster.tell_of_seat(player, table); },
            .invited =
                [this](const PlayerId& player, std::string text) {
                  broadcaster.send({Broadcast::Kind::message, player, std::move(text)});
                },
            .tournament_news = [this](const Room& room) { director.note(room); }};
  }
};

}  // namespace dicehall
