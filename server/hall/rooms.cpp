#include "server/hall/rooms.hpp"

namespace dicehall {
namespace {

/// Bounds the walk from a bookmark to any update in the store.
constexpr Seq max_unsaved_per_table = 256;
/// Bounds what a start after a crash has to replay.
constexpr std::int64_t max_unsaved_in_all = 30'000;
/// How long a finished table keeps its audience, and a table without players its place.
constexpr Duration linger = std::chrono::minutes(10);

bool house_has_action(const Table& table) {
  return std::ranges::any_of(table.seats(),
                             [&](Seat s) { return table.house_action(s).has_value(); });
}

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
  directory_.refresh(room.table);
  schedule(room);
  return room;
}

Text Rooms::publish_action(Room& room, std::string update) {
  Text text = publish(room, std::move(update), {});
  if (room.table.over()) directory_.refresh(room.table);
  return text;
}

void Rooms::publish_change(Room& room, std::string update, std::optional<ConnectionId> except) {
  publish(room, std::move(update), except);
  directory_.refresh(room.table);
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
  room.last_change = now_;
  save_what_is_due(room);
  schedule(room);
  return text;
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

std::optional<Time> Rooms::next_due() const {
  return alarms_.empty() ? std::nullopt : std::optional(alarms_.begin()->first);
}

void Rooms::tick() {
  // A room that is due again at once waits for the next tick, so that none can hog the thread.
  constexpr std::size_t max_rooms_at_once = 1000;
  std::vector<TableId> woken;
  while (next_due().value_or(Time::max()) <= now_ && woken.size() < max_rooms_at_once) {
    woken.push_back(alarms_.extract(alarms_.begin()).value().second);
  }
  for (const TableId id : woken) at(id).alarm.reset();
  for (const TableId id : woken) {
    Room& room = at(id);
    if (due(room) <= now_ && room.table.over()) {
      rooms_.erase(id);
      continue;
    }
    if (due(room) <= now_) wake(room);
    schedule(room);
  }
}

void Rooms::restart_clocks() {
  for (auto& [id, room] : rooms_) room.table.clock().restart(now_);
}

/// An alarm is only ever moved forward. One that rings early costs a look; moving it on every
/// action would cost more.
void Rooms::schedule(Room& room) {
  if (!house_has_action(room.table)) {
    room.house_due.reset();
  } else if (!room.house_due) {
    room.house_due = now_ + settings_.bot_delay;
  }
  const Time time = due(room);
  if (time >= room.alarm.value_or(Time::max())) return;
  if (room.alarm) alarms_.erase({*room.alarm, room.table.id()});
  alarms_.emplace(time, room.table.id());
  room.alarm = time;
}

Time Rooms::due(const Room& room) const {
  const Table& table = room.table;
  if (table.over()) {
    if (room.listeners.empty()) return now_;
    const bool catching_up = !std::ranges::all_of(room.listeners, &Listener::live);
    return (catching_up ? now_ : room.last_change) + linger;
  }
  if (reaches_limit(table.seq(), settings_.updates_per_table)) return now_;

  Time next = room.house_due.value_or(Time::max());
  for (const Seat seat : table.seats()) next = std::min(next, table.deadline(seat).value_or(next));
  if (next != Time::max() && !room.is_resting()) return next;

  if (settings_.abandon_after == Duration{}) return Time::max();
  return room.last_change + (table.is_deserted() ? std::min(linger, settings_.abandon_after)
                                                 : settings_.abandon_after);
}

/// Does what made an unfinished room due.
void Rooms::wake(Room& room) {
  Table& table = room.table;
  if (reaches_limit(table.seq(), settings_.updates_per_table)) {
    publish_change(room, table.close("too_long", now_));
    return;
  }
  const Seq before = table.seq();
  if (!room.is_resting()) {
    std::vector<Seat> bots;
    for (const Seat seat : table.seats()) {
      if (table.house_action(seat)) bots.push_back(seat);
    }
    if (room.house_due.value_or(Time::max()) > now_) bots.clear();
    if (!bots.empty()) room.house_due.reset();
    for (const Seat seat : bots) {
      if (const auto action = table.house_action(seat)) {
        publish_action(room, table.act(seat, {*action}, now_));
      }
    }
    for (const Seat seat : table.seats()) {
      if (table.deadline(seat).value_or(Time::max()) <= now_) {
        publish_action(room, table.time_out(seat, now_));
      }
    }
  }
  if (table.seq() == before) publish_change(room, table.close("abandoned", now_));
}

}  // namespace dicehall
