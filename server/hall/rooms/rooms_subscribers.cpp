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
    if (room.activity->over() && room.subscriber(connection)->live) unsubscribe(connection, id);
  }
}

void Rooms::subscribe(Room& room, const Subscriber& subscriber, const Address& address) {
  const Steward::Newcomer newcomer{subscriber, address, room.is_present(subscriber.player),
                                   room.is_anyone_there()};
  subscribe_quietly(room, subscriber);
  *room.subscriber(subscriber.connection) = subscriber;
  if (!subscriber.passive) set_dormant(room, false);
  room.steward->note_arrival(newcomer);
  schedule(room);
}

void Rooms::subscribe_quietly(Room& room, const Subscriber& subscriber) {
  if (!subscriptions_.emplace(subscriber.connection, room.id()).second) return;
  room.subscribers.push_back(subscriber);
  outbox_.note_hearing(subscriber.connection, room.id(), true);
}

void Rooms::unsubscribe(ConnectionId connection, TableId table) {
  if (subscriptions_.erase({connection, table}) == 0) return;
  Room& room = at(table);
  const Subscriber gone = *room.subscriber(connection);
  std::erase_if(room.subscribers, [&](const Subscriber& s) { return s.connection == connection; });
  outbox_.note_hearing(connection, table, false);
  room.steward->note_departure(gone);
  schedule(room);
}

void Rooms::unsubscribe_from_all(ConnectionId connection) {
  for (const TableId table : subscriptions_of(connection)) unsubscribe(connection, table);
}

void Rooms::tell(const Room& room, const Message& message, std::optional<ConnectionId> except) {
  send_to(room, message, [except](const Subscriber& one) { return one.connection != except; });
}

void Rooms::show_cups(const Room& room) {
  for (const Subscriber& subscriber : room.subscribers) {
    if (auto cup = subscriber.live ? room.cup_for(subscriber, 0) : std::nullopt)
      outbox_.send(subscriber.connection, Message::of(std::move(*cup)));
  }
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

}  // namespace dicehall
