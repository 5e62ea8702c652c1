#pragma once

#include "server/hall/matchmaking/match_queue.hpp"

namespace dicehall {

/// Brings news about players to every connection and table that it concerns.
class Broadcaster {
 public:
  Broadcaster(Outbox& outbox, Limiter& limiter, Rooms& rooms, Sessions& sessions, MatchQueue& queue,
              Peers& peers)
      : outbox_(outbox),
        limiter_(limiter),
        rooms_(rooms),
        sessions_(sessions),
        queue_(queue),
        peers_(peers) {}

  /// In this hall and in its peers.
  void send(const Broadcast& broadcast);
  /// In this hall alone.
  void deliver(const Broadcast& broadcast);
  /// For `Rooms` to call.
  void tell_of_seat(const PlayerId& player, TableId table);

 private:
  Room* unfinished_fixture(const std::string& table);
  void rename(const PlayerId& player, const std::string& name);
  Async<> enforce_bans();
  void remove_player(const PlayerId& player);

  Outbox& outbox_;
  Limiter& limiter_;
  Rooms& rooms_;
  Sessions& sessions_;
  MatchQueue& queue_;
  Peers& peers_;
  AsyncGroup waiting_;
};

}  // namespace dicehall
