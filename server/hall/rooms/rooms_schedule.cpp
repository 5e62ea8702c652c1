// What Rooms does as time passes: it wakes the house and the clock, and clears tables away.

#include <algorithm>
#include <utility>

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {
namespace {

/// A tournament that has begun has a bound of its own, in its number of games.
bool is_too_long(const Table& table, const HallSettings& settings) {
  return reaches_limit(table.seq(), settings.updates_per_table) &&
         (table.tournament() == nullptr || !table.tournament()->has_begun());
}

/// A player who has come back need not wait with the tables that nobody attends.
bool is_at_the_gate(const Room& room) {
  return room.waits_as_attended && *room.waits_as_attended == room.is_attended();
}

}  // namespace

std::optional<Time> Rooms::next_due() const {
  return alarms_.empty() ? std::nullopt : std::optional(alarms_.begin()->first);
}

void Rooms::tick() {
  // A room that is due again at once waits for the next tick, so that none can hog the thread.
  constexpr std::size_t max_rooms_at_once = 200;
  std::vector<TableId> woken;
  while (next_due().value_or(Time::max()) <= now_ && woken.size() < max_rooms_at_once) {
    woken.push_back(alarms_.extract(alarms_.begin()).value().second);
  }
  for (const TableId id : woken) at(id).alarm.reset();
  for (const TableId id : woken) {
    Room& room = at(id);
    if (due(room) <= now_ && room.table.over()) {
      thin_out_finished(room);
      if (room.subscribers.empty()) {
        remove(room);
        continue;
      }
    }
    if (due(room) <= now_) gate_.measure(house_tab(room), [&] { wake(room); });
    schedule(room);
  }
}

void Rooms::restart_clocks() {
  for (auto& [id, room] : rooms_) room.table.clock().restart(now_);
}

/// An alarm is only ever made earlier. One that rings early costs a look; moving it on every
/// action would cost more.
void Rooms::schedule(Room& room) {
  const Time time = due(room);
  if (time >= room.alarm.value_or(Time::max())) return;
  if (room.alarm) alarms_.erase({*room.alarm, room.table.id()});
  alarms_.emplace(time, room.table.id());
  room.alarm = time;
}

Time Rooms::due(const Room& room) const {
  const Table& table = room.table;
  if (table.over())
    return room.subscribers.empty() ? std::max(now_, room.kept_until) : room.last_change + linger;
  if (is_too_long(table, settings_)) return now_;
  const auto or_dormancy = [&](Time time) { return std::min(time, dormancy_time(room)); };

  if (table.fixture() != nullptr && table.status() == Table::Status::open)
    return or_dormancy(std::min(room.next_invitation, abandon_time(room)));

  const Time next = next_move(room);
  if (next == Time::max()) return or_dormancy(abandon_time(room));
  return or_dormancy(is_at_the_gate(room) ? Time::max() : next);
}

/// Does what made an unfinished room due.
void Rooms::wake(Room& room) {
  Table& table = room.table;
  if (is_too_long(table, settings_)) {
    publish_change(room, table.end_as_too_long(now_));
    return;
  }
  if (next_move(room) <= now_ && !is_at_the_gate(room)) background_.add(play_in_turn(table.id()));
  if (table.over()) return;
  if (dormancy_time(room) <= now_) set_dormant(room, true);
  if (abandon_time(room) <= now_) {
    publish_change(room, table.fixture() != nullptr
                             ? table.lapse(now_)
                             : table.close(table.is_offer() ? "cancelled" : "abandoned", now_));
  } else if (table.fixture() != nullptr && room.next_invitation <= now_) {
    invite(room);
  }
}

/// Again and again, ever less often, since a message can be lost and not coming loses the game.
void Rooms::invite(Room& room) {
  const Table& table = room.table;
  const Fixture& fixture = *table.fixture();
  room.next_invitation =
      now_ + std::max<Duration>(std::chrono::seconds(10), now_ - room.last_change);
  for (const PlayerId& player : table.awaited()) {
    JsonWriter json;
    json.begin_message("invited").field("table", table.id()).field("game", table.type().name);
    json.field("by", fixture.name).field("tournament", fixture.tournament);
    json.field("against", fixture.players.at(fixture.players[0].player == player ? 1 : 0).name);
    json.field("at", unix_ms(environment_.wall()));
    if (const auto time = table.lapses_at())
      json.field("come_by", unix_ms(table.clock().shown(*time)));
    listeners_.invited(player, json.end_object().take());
  }
}

}  // namespace dicehall
