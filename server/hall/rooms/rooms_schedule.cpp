// What Rooms does as time passes: it wakes the stewards, and clears rooms away.

#include <algorithm>
#include <utility>

#include "server/hall/rooms/rooms.hpp"
#include "server/hall/rooms/standstill.hpp"

namespace dicehall {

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
    if (due(room) <= now_ && room.activity->over()) {
      thin_out_finished(room);
      if (room.subscribers.empty()) {
        remove(room);
        continue;
      }
    }
    if (due(room) <= now_) gate_.measure(room.steward->tab(), [&] { wake(room); });
    schedule(room);
  }
}

void Rooms::note_outage(Duration length) {
  for (auto& [id, room] : rooms_) room.steward->note_outage(length);
}

/// An alarm is only ever made earlier. One that rings early costs a look; moving it on every
/// action would cost more.
void Rooms::schedule(Room& room) {
  const Time time = due(room);
  if (time >= room.alarm.value_or(Time::max())) return;
  if (room.alarm) alarms_.erase({*room.alarm, room.id()});
  alarms_.emplace(time, room.id());
  room.alarm = time;
}

Time Rooms::due(const Room& room) const {
  if (!room.activity->over()) return std::min(room.steward->due(), room.dormancy_time());
  return room.subscribers.empty() ? std::max(now_, room.kept_until) : room.last_change + linger;
}

void Rooms::wake(Room& room) {
  room.steward->wake();
  if (room.dormancy_time() <= now_) set_dormant(room, true);
}

void Rooms::set_dormant(Room& room, bool is_dormant) {
  if (std::exchange(room.is_dormant, is_dormant) == is_dormant) return;
  reindex(room);
  if (!is_dormant) return;
  room.steward->note_dormancy();
  if (room.snapshot_seq != room.activity->seq()) save(room);
}

/// A restart must neither close a table sooner, nor keep it for ever by waking its clock.
void Rooms::recall_standstill(Room& room, Standstill standstill) {
  if (standstill.since == Time{}) standstill.since = environment_.stamp();
  room.standstill = standstill;
  room.last_change =
      now_ - environment_.service.served_since(standstill.since, environment_.stamp());
  room.steward->note_adoption();
  if (room.dormancy_time() <= now_) set_dormant(room, true);
  schedule(room);
}

/// Those who are still there go on hearing it, so that they can chat and report. But a connection
/// can keep only a few such tables in memory.
void Rooms::thin_out_finished(Room& room) {
  constexpr std::ptrdiff_t max_kept = 8;
  const auto is_finished = [this](TableId table) { return at(table).activity->over(); };
  for (const Subscriber& subscriber : std::vector(room.subscribers)) {
    const auto heard = subscriptions_of(subscriber.connection);
    if (subscriber.live &&
        (subscriber.passive || std::ranges::count_if(heard, is_finished) > max_kept))
      unsubscribe(subscriber.connection, room.id());
  }
  room.last_change = now_;
}

}  // namespace dicehall
