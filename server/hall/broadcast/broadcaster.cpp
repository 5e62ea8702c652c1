#include "server/hall/broadcast/broadcaster.hpp"

namespace dicehall {

void Broadcaster::send(const Broadcast& broadcast) {
  deliver(broadcast);
  peers_.share(broadcast);
}

void Broadcaster::deliver(const Broadcast& broadcast) {
  Message message = Message::of(broadcast.text);
  switch (broadcast.kind) {
    case Broadcast::Kind::message:
      for (const ConnectionId to : sessions_.connections_of(broadcast.player))
        outbox_.send(to, message);
      return;
    case Broadcast::Kind::notice:
      message.pace = Pace::unhurried;
      for (const auto& [player, to] : sessions_.signed_in()) outbox_.send(to, message);
      return;
    case Broadcast::Kind::bans_changed:
      waiting_.add(enforce_bans());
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
      return;
    case Broadcast::Kind::signed_out:
      for (const ConnectionId connection : sessions_.connections_of(broadcast.player)) {
        if (to_hex(sessions_.at(connection).player()->token_hash) != broadcast.text)
          sessions_.expel(connection, "signed out from another device");
      }
      return;
    case Broadcast::Kind::dropped_out:
      if (Room* room = unfinished_fixture(broadcast.text))
        rooms_.give_up_place(*room, broadcast.player, {});
      return;
    case Broadcast::Kind::called_off:
      if (Room* room = unfinished_fixture(broadcast.text)) rooms_.call_off(*room);
      return;
  }
}

Room* Broadcaster::unfinished_fixture(const std::string& table) {
  Room* room = rooms_.find(TableId::parse(table).value_or(TableId{}));
  return room != nullptr && room->table.fixture() != nullptr && !room->table.over() ? room
                                                                                    : nullptr;
}

Async<> Broadcaster::enforce_bans() {
  try {
    const auto stored = co_await outbox_.query(&Queries::bans);
    limiter_.set_bans(stored);
  } catch (const Refusal& /*unavailable*/) {
    // Those made in this hall are known without it.
  }
  const auto& bans = limiter_.bans();
  if (bans.empty()) co_return;
  for (const auto& [player, connection] : sessions_.signed_in()) {
    if (bans.contains(player) || bans.contains(sessions_.at(connection).address()))
      sessions_.expel(connection, "banned");
  }
}

void Broadcaster::tell_of_seat(const PlayerId& player, TableId table) {
  JsonWriter json;
  json.begin_message("new_table").field("table", table).end_object();
  send({Broadcast::Kind::seated, player, json.take()});
}

void Broadcaster::rename(const PlayerId& player, const std::string& name) {
  sessions_.rename(player, name);
  JsonWriter json;
  Message message =
      Message::of(json.begin_message("renamed").field("name", name).end_object().take());
  for (const ConnectionId to : sessions_.connections_of(player)) {
    message.facts = sessions_.at(to).sign_in_facts();
    outbox_.send(to, message);
  }
}

void Broadcaster::remove_player(const PlayerId& player) {
  for (const ConnectionId connection : sessions_.connections_of(player)) {
    queue_.remove(connection);
    sessions_.expel(connection, "the player has been deleted");
  }
  rooms_.erase_player(player);
}

}  // namespace dicehall
