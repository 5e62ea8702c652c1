// How Rooms keeps track of which connections hear which tables.

#include <fmt/format.h>

#include "common/containers/pairs.hpp"
#include "server/hall/rooms/rooms.hpp"

namespace dicehall {

void Rooms::require_subscription_allowed(ConnectionId connection, TableId table, bool passive) {
  if (!passive) unsubscribe_from_finished(connection);
  if (!is_subscribed(connection, table) &&
      reaches_limit(subscriptions_of(connection).size(), settings_.tables_per_connection)) {
    throw Refusal(ErrorCode::too_many_tables,
                  fmt::format("a connection can hear {} tables; leave one first",
                              settings_.tables_per_connection));
  }
}

void Rooms::unsubscribe_from_finished(ConnectionId connection) {
  for (const TableId id : subscriptions_of(connection)) {
    Room& room = at(id);
    if (room.table.over() && room.subscriber(connection)->live) unsubscribe(connection, id);
  }
}

void Rooms::subscribe(Room& room, Subscriber subscriber, const Address& address) {
  // A stranger at a limit of their own must not hold up a tournament's games.
  const bool may_pay =
      room.table.tournament() == nullptr || subscriber.player == room.table.creator();
  if (room.payer.empty() && may_pay) {
    room.payer = address;
    index_.refresh(room);
  }
  const ConnectionId connection = subscriber.connection;
  const auto seat = room.table.seat_of(subscriber.player);
  const bool passive = subscriber.passive;
  if (!passive && room.is_resting()) room.table.clock().restart(now_);
  const std::string presence_before = seat ? room.presence() : "";
  subscribe_quietly(room, subscriber);
  *room.subscriber(connection) = std::move(subscriber);
  if (seat && !passive) room.table.clock().note_presence(*seat);
  if (!passive) set_dormant(room, false);
  if (seat && room.presence() != presence_before) {
    announce_presence(room, connection);
  } else if (seat && !passive && room.table.is_listed()) {
    peers_.share_listing(room);
  }
  if (!room.policy) plan_house_moves(room);
  schedule(room);
}

void Rooms::subscribe_quietly(Room& room, const Subscriber& subscriber) {
  if (subscriptions_.emplace(subscriber.connection, room.table.id()).second)
    room.subscribers.push_back(subscriber);
}

void Rooms::unsubscribe(ConnectionId connection, TableId table) {
  if (subscriptions_.erase({connection, table}) == 0) return;
  Room& room = at(table);
  const Subscriber gone = *room.subscriber(connection);
  std::erase_if(room.subscribers, [&](const Subscriber& s) { return s.connection == connection; });
  if (!gone.passive && room.table.seat_of(gone.player) && !room.is_present(gone.player))
    announce_presence(room, connection);
  if (room.awaited_policy) plan_house_moves(room);
  schedule(room);
}

void Rooms::unsubscribe_from_all(ConnectionId connection) {
  for (const TableId table : subscriptions_of(connection)) unsubscribe(connection, table);
}

void Rooms::tell(const Room& room, const Message& message, ConnectionId except) {
  send_to(room, message, [except](const Subscriber& one) { return one.connection != except; });
}

void Rooms::send_to(const Room& room, const Message& message,
                    const std::function<bool(const Subscriber&)>& hears) {
  std::vector<ConnectionId> crowd;
  for (const Subscriber& subscriber : room.subscribers) {
    if (!hears(subscriber)) continue;
    if (room.is_in_the_crowd(subscriber.player)) {
      crowd.push_back(subscriber.connection);
    } else {
      outbox_.send(subscriber.connection, message);
    }
  }
  if (!crowd.empty()) outbox_.send_to_crowd(std::move(crowd), message);
}

std::vector<TableId> Rooms::subscriptions_of(ConnectionId connection) const {
  return paired_with(subscriptions_, connection);
}

void Rooms::announce_presence(Room& room, ConnectionId except) {
  if (room.table.over()) return;
  if (room.table.is_offer()) room.last_change = now_;
  if (room.table.is_listed()) peers_.share_listing(room);
  tell(room, Message::of(room.presence()), except);
}

}  // namespace dicehall
