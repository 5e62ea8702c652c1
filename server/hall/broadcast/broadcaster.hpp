#pragma once

#include "server/hall/limits/orders.hpp"
#include "server/hall/matchmaking/match_queue.hpp"

namespace dicehall {

/// Brings news about players to every connection and table that it concerns.
class Broadcaster {
 public:
  Broadcaster(const Environment& environment, Outbox& outbox, Orders& orders, Rooms& rooms,
              Sessions& sessions, MatchQueue& queue, Peers& peers)
      : environment_(environment),
        outbox_(outbox),
        orders_(orders),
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
  /// After an order has been given or lifted here.
  void announce_orders();

  /// When the notice runs out.
  std::optional<Time> next_due() const;
  void tick();
  /// Tells everyone if the notice is no longer what they were last told.
  void tell_notice();

 private:
  Room* unfinished_fixture(const std::string& table);
  void rename(const PlayerId& player, const std::string& name);
  Async<> enforce_orders();
  void remove_player(const PlayerId& player);

  const Environment& environment_;
  Outbox& outbox_;
  Orders& orders_;
  Rooms& rooms_;
  Sessions& sessions_;
  MatchQueue& queue_;
  Peers& peers_;
  std::string told_notice_;  ///< Empty if none stands.
  std::optional<Time> told_until_;
  AsyncGroup waiting_;
};

}  // namespace dicehall
