#include "server/hall/broadcast/broadcaster.hpp"

namespace dicehall {

void Broadcaster::send(const Broadcast& broadcast) {
  deliver(broadcast);
  peers_.share(broadcast);
}

void Broadcaster::deliver(const Broadcast& broadcast) {
  const Message message = Message::of(broadcast.text);
  switch (broadcast.kind) {
    case Broadcast::Kind::message:
      for (const ConnectionId to : sessions_.connections_of(broadcast.player))
        outbox_.send(to, message);
      return;
    case Broadcast::Kind::orders_changed:
      waiting_.add(enforce_orders());
      return;
    case Broadcast::Kind::erasure:
      remove_player(broadcast.player);
      return;
    case Broadcast::Kind::seated:
      for (const ConnectionId to : sessions_.connections_of(broadcast.player)) {
        if (sessions_.at(to).player()->follows) outbox_.send(to, message);
      }
      return;
    case Broadcast::Kind::renamed:
      rename(broadcast.player, broadcast.text);
      rooms_.rename_entrant(broadcast.player, broadcast.text);
      return;
    case Broadcast::Kind::renamed_by_operator:
      rename(broadcast.player, broadcast.text);
      rooms_.rename_player(broadcast.player, broadcast.text);
      return;
    case Broadcast::Kind::signed_out:
      for (const ConnectionId connection : sessions_.connections_of(broadcast.player)) {
        if (to_hex(sessions_.at(connection).player()->token_hash) != broadcast.text)
          sessions_.expel(connection, "signed out from another device");
      }
      return;
    case Broadcast::Kind::dropped_out:
      if (Room* room = unfinished_fixture(broadcast.text))
        room->steward->give_up_place(broadcast.player, {});
      return;
    case Broadcast::Kind::called_off:
      if (Room* room = unfinished_fixture(broadcast.text)) rooms_.call_off(*room);
      return;
  }
}

Room* Broadcaster::unfinished_fixture(const std::string& table) {
  return rooms_.find_unfinished(TableId::parse(table).value_or(TableId{}));
}

void Broadcaster::announce_orders() {
  send({Broadcast::Kind::orders_changed});
  tell_notice();
}

Async<> Broadcaster::enforce_orders() {
  try {
    const auto stored = co_await outbox_.look_up(&Queries::orders);
    orders_.replace_all(stored);
  } catch (const Refusal& /*unavailable*/) {
    // Those given in this hall are known without it.
  }
  tell_notice();
  if (orders_.in_force().empty()) co_return;
  for (const auto& [player, connection] : sessions_.signed_in()) {
    if (orders_.find(Order::ban, player) != nullptr ||
        orders_.find(Order::ban, sessions_.at(connection).address()) != nullptr)
      sessions_.expel(connection, "banned");
  }
}

std::optional<Time> Broadcaster::next_due() const {
  if (!told_until_) return {};
  return *told_until_ - environment_.wall_offset;
}

void Broadcaster::tick() {
  if (next_due().value_or(Time::max()) <= environment_.now) tell_notice();
}

void Broadcaster::tell_notice() {
  const Order* notice = orders_.find(Order::notice);
  told_until_ = notice != nullptr ? notice->until : std::nullopt;
  const std::string message =
      notice != nullptr ? message_text(message::Notice{*orders_.notice()}) : "";
  if (std::exchange(told_notice_, message) == message) return;
  std::vector<ConnectionId> everyone;
  for (const auto& [player, connection] : sessions_.signed_in()) everyone.push_back(connection);
  outbox_.send_to_crowd(
      std::move(everyone),
      Message::of(message.empty() ? message_text(message::NoticeWithdrawn{}) : message));
}

void Broadcaster::tell_of_seat(const PlayerId& player, TableId table) {
  send({Broadcast::Kind::seated, player, message_text(message::NewTable{table})});
}

void Broadcaster::rename(const PlayerId& player, const std::string& name) {
  sessions_.rename(player, name);
  Message message = Message::of(message_text(message::Renamed{name}));
  for (const ConnectionId to : sessions_.connections_of(player)) {
    message.sign_in = sessions_.at(to).sign_in();
    outbox_.send(to, message);
  }
}

void Broadcaster::remove_player(const PlayerId& player) {
  for (const ConnectionId connection : sessions_.expel_deleted(player)) queue_.remove(connection);
  rooms_.erase_player(player);
}

}  // namespace dicehall
