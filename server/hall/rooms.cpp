#include "server/hall/rooms.hpp"

#include "server/hall/table/result.hpp"

namespace dicehall {
namespace {

/// Bounds the walk from a bookmark to any update in the store.
constexpr Seq max_unsaved_per_table = 256;
/// Bounds what a start after a crash has to replay.
constexpr std::int64_t max_unsaved_in_all = 90'000;

}  // namespace

Room* Rooms::find(TableId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second;
}

Room& Rooms::open(Table table, std::string header, std::optional<std::string> key) {
  outbox_.write(record::NewTable{table.id(), std::move(header), table.creator(), key});
  Room& room = add(std::move(table));
  room.key = std::move(key);
  save(room);
  return room;
}

Room& Rooms::load(const StoredTable& stored) {
  if (Room* room = find(stored.id)) return *room;
  Room& room = add(Table::restore(stored, now_));
  if (!stored.later_updates.empty()) save(room);
  return room;
}

Room& Rooms::add(Table table) {
  const TableId id = table.id();
  Room& room =
      rooms_.emplace(id, Room{.table = std::move(table), .last_change = now_}).first->second;
  room.snapshot_seq = room.table.seq();
  if (!room.table.over()) index(room);
  schedule(room);
  return room;
}

Text Rooms::publish_action(Room& room, std::string update) {
  Text text = publish(room, std::move(update), {});
  outbox_.count_action(room.table.proved_faces());
  if (room.table.over()) index(room);
  return text;
}

void Rooms::publish_change(Room& room, std::string update, std::optional<ConnectionId> except) {
  publish(room, std::move(update), except);
  index(room);
}

Text Rooms::publish(Room& room, std::string update, std::optional<ConnectionId> except) {
  auto text = std::make_shared<const std::string>(std::move(update));
  outbox_.write(record::Update{room.table.id(), room.table.seq(), text});
  for (const Listener& listener : room.listeners) {
    if (listener.connection == except) {
      outbox_.send_if_unanswered(listener.connection, text);
    } else if (listener.live) {
      outbox_.send(listener.connection, text, room.pace_for(listener));
    }
  }
  if (auto result = result_of(room.table, now_)) outbox_.write(std::move(*result));
  room.last_change = now_;
  save_what_is_due(room);
  schedule(room);
  return text;
}

void Rooms::index(const Room& room) {
  directory_.refresh(room.table);
  share_listing(room);
}

void Rooms::share_listing(const Room& room) {
  if (!settings_.shares_store) return;
  const Table& table = room.table;
  outbox_.write(record::Listing{table.id(), table.type().name, table.is_listed(),
                                table.over() ? "" : room.listing(), table.players(),
                                table.awaited()});
}

void Rooms::save(Room& room) {
  const Table& table = room.table;
  outbox_.write(record::Snapshot{table.id(), table.seq(), table.snapshot(),
                                 table.over() ? std::optional(now_) : std::nullopt});
  room.snapshot_seq = table.seq();
}

void Rooms::save_what_is_due(Room& room) {
  ++updates_published_;
  const Seq unsaved = room.table.seq() - room.snapshot_seq;
  if (room.table.over() || unsaved >= max_unsaved_per_table) {
    save(room);
  } else if (unsaved == 1) {
    unsaved_.push_back({room.table.id(), room.snapshot_seq, updates_published_});
  }
  if (!unsaved_.empty() &&
      updates_published_ - unsaved_.front().since_update >= max_unsaved_in_all) {
    Room* oldest = find(unsaved_.front().table);
    if (oldest != nullptr && oldest->snapshot_seq == unsaved_.front().snapshot_seq) save(*oldest);
    unsaved_.pop_front();
  }
}

void Rooms::save_all() {
  for (auto& [id, room] : rooms_) {
    if (room.snapshot_seq != room.table.seq()) save(room);
  }
}

void Rooms::clear() {
  rooms_.clear();
  directory_ = {};
  alarms_.clear();
  unsaved_.clear();
}

void Rooms::rename(const PlayerId& player, std::string_view name) {
  for (auto& [id, room] : rooms_) room.table.rename(player, name);
}

void Rooms::listen(Room& room, Listener listener) {
  if (room.is_resting()) room.table.clock().restart(now_);
  const ConnectionId connection = listener.connection;
  const auto seat = room.table.seat_of(listener.player);
  const bool returned = seat && !room.is_heard_by(listener.player);
  if (Listener* known = room.listener(connection)) {
    *known = std::move(listener);
  } else {
    room.listeners.push_back(std::move(listener));
  }
  if (seat) room.table.clock().note_presence(*seat);
  if (returned) announce_presence(room, connection);
  if (seat && !returned && room.table.is_listed()) share_listing(room);
  schedule(room);
}

void Rooms::stop_listening(Room& room, ConnectionId connection) {
  const Listener* listener = room.listener(connection);
  if (listener == nullptr) return;
  const PlayerId player = listener->player;
  std::erase_if(room.listeners, [&](const Listener& l) { return l.connection == connection; });
  if (room.table.seat_of(player) && !room.is_heard_by(player)) announce_presence(room, connection);
  schedule(room);
}

void Rooms::announce_presence(Room& room, ConnectionId except) {
  if (room.table.over()) return;
  if (room.table.is_listed()) share_listing(room);
  JsonWriter json;
  json.begin_message("presence").field("table", room.table.id()).field("away", room.away());
  tell(room, json.end_object().take(), except);
}

void Rooms::tell(const Room& room, std::string message, ConnectionId except) {
  const auto text = std::make_shared<const std::string>(std::move(message));
  for (const Listener& listener : room.listeners) {
    if (listener.connection != except)
      outbox_.send(listener.connection, text, room.pace_for(listener));
  }
}

}  // namespace dicehall
