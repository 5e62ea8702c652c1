#pragma once

#include <map>
#include <vector>

#include "protocol/messages.hpp"
#include "server/hall/interface/payer.hpp"
#include "server/hall/interface/settings.hpp"

namespace dicehall {

/// The operator's orders. One that has run out is as good as gone.
class Orders {
 public:
  explicit Orders(const Environment& environment) : environment_(environment) {}

  void replace_all(const std::vector<Order>& stored);
  void give(const Order& order) { orders_[{order.kind, order.who}] = order; }
  void lift(std::string_view kind, const std::string& who) {
    orders_.erase({std::string(kind), who});
  }

  const Order* find(std::string_view kind, const std::string& who = "") const;
  /// That of the player, or else that of their address.
  const Order* mute_of(const Payer& speaker) const;
  std::vector<Order> in_force() const;
  std::optional<message::StandingNotice> notice() const;

  // Each throws a Refusal with the order's reason and end.

  /// `who` is a player's id, or an address.
  void require_not_banned(const std::string& who) const;
  void require_not_muted(const Payer& speaker) const;
  void require_signups_open(const Address& address) const;

 private:
  bool is_in_force(const Order& order) const {
    return !order.until || *order.until > environment_.wall();
  }
  static void refuse_under(const Order* order, ErrorCode code, std::string message);

  const Environment& environment_;
  std::map<std::pair<std::string, std::string>, Order> orders_;
};

}  // namespace dicehall
