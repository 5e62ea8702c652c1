#include "server/hall/limits/orders.hpp"

#include <fmt/chrono.h>

#include "common/crypto/crypto.hpp"

namespace dicehall {

void Orders::replace_all(const std::vector<Order>& stored) {
  orders_.clear();
  for (const Order& order : stored) give(order);
}

const Order* Orders::find(std::string_view kind, const std::string& who) const {
  const auto found = orders_.find({std::string(kind), who});
  return found != orders_.end() && is_in_force(found->second) ? &found->second : nullptr;
}

const Order* Orders::mute_of(const Payer& speaker) const {
  const Order* own = find(Order::mute, speaker.player);
  return own != nullptr ? own : find(Order::mute, speaker.address);
}

std::vector<Order> Orders::in_force() const {
  std::vector<Order> found;
  for (const auto& [key, order] : orders_) {
    if (is_in_force(order)) found.push_back(order);
  }
  return found;
}

void Orders::require_not_banned(const std::string& who) const {
  refuse_under(find(Order::ban, who), ErrorCode::banned, "you are banned from this server");
}

void Orders::require_not_muted(const Payer& speaker) const {
  refuse_under(mute_of(speaker), ErrorCode::muted, "the operator has muted you");
}

void Orders::require_signups_open(const Address& address) const {
  for (const std::string& who : {address, std::string()})
    refuse_under(find(Order::signups_closed, who), ErrorCode::signups_closed,
                 "this server is closed to new players");
}

void Orders::refuse_under(const Order* order, ErrorCode code, std::string message) {
  if (order == nullptr) return;
  if (order->until) {
    const auto minute = std::chrono::ceil<std::chrono::minutes>(*order->until);
    message += fmt::format(" until {:%F %R} UTC",
                           fmt::gmtime(std::chrono::system_clock::to_time_t(minute)));
  }
  if (!order->text.empty()) message += ": " + order->text;
  throw Refusal(code, message,
                std::make_shared<Grounds>(Grounds{order->text, unix_ms(order->until)}));
}

std::optional<message::StandingNotice> Orders::notice() const {
  const Order* order = find(Order::notice);
  if (order == nullptr) return {};
  const UnixMs until = unix_ms(order->until).value_or(0);
  const std::string id = to_hex(sha256(fmt::format("{} {}", until, order->text))).substr(0, 16);
  return message::StandingNotice{id, order->text, until};
}

}  // namespace dicehall
