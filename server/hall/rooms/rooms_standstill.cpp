// What Rooms does with tables at which nothing happens.

#include <algorithm>

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {
namespace {

constexpr Duration standstill_of_people = std::chrono::days(30);
constexpr Duration standstill_of_bots = std::chrono::days(1);
constexpr Duration dormant_after = std::chrono::days(1);

}  // namespace

Duration Rooms::longest_standstill() const {
  // A tournament may be announced days ahead.
  constexpr int times_longer = 7;
  return settings_.abandon_after ? times_longer * *settings_.abandon_after : standstill_of_people;
}

std::optional<Duration> Rooms::standstill_allowed(const Room& room) const {
  const Table& table = room.table;
  if (table.over() || table.lapses_at() || settings_.abandon_after == Duration{}) return {};
  const bool is_brief = room.standstill.is_brief && !settings_.abandon_after;
  // Once a tournament has begun, its games see to its end.
  if (const auto* tournament = table.tournament())
    return tournament->has_begun()
               ? std::nullopt
               : std::optional(is_brief ? standstill_of_bots : longest_standstill());
  // Whoever is awaited may be a person.
  const bool awaits_anyone = table.status() == Table::Status::open && !table.reserved().empty();
  const Duration allowed = settings_.abandon_after.value_or(
      (room.has_human() || awaits_anyone) && !is_brief ? standstill_of_people : standstill_of_bots);
  const bool is_unwanted = table.is_deserted() && !awaits_anyone && table.fixture() == nullptr;
  return is_unwanted ? std::min(linger, allowed) : allowed;
}

Time Rooms::abandon_time(const Room& room) const {
  // Long enough for a reload, or for a phone to find its line again.
  constexpr Duration offer_left_alone = std::chrono::seconds(30);
  const Table& table = room.table;
  if (table.is_offer() && room.away().size() == table.players().size())
    return room.last_change + offer_left_alone;
  if (const auto lapse = table.lapses_at()) return *lapse;
  const auto allowed = standstill_allowed(room);
  if (!allowed) return Time::max();
  // Moves that pass no turn do not count, or one player could keep a tournament waiting.
  if (table.fixture() != nullptr)
    return std::min(table.clock().started(), room.last_change) + *allowed;
  return room.last_change + *allowed;
}

Time Rooms::dormancy_time(const Room& room) const {
  return room.is_dormant || room.is_anyone_there() ? Time::max() : room.last_change + dormant_after;
}

void Rooms::set_dormant(Room& room, bool is_dormant) {
  if (std::exchange(room.is_dormant, is_dormant) == is_dormant) return;
  reindex(room);
  if (!is_dormant) return;
  room.policy.reset();
  room.awaited_policy.reset();
  if (room.snapshot_seq != room.table.seq()) save(room);
}

/// A restart must neither close a table sooner, nor keep it for ever by waking its clock.
void Rooms::recall_standstill(Room& room, Standstill standstill) {
  if (standstill.since == Time{}) standstill.since = environment_.stamp();
  room.standstill = standstill;
  // An offer's half minute is for those who are on their way back.
  if (room.table.is_offer()) return;
  room.last_change =
      now_ - environment_.service.served_since(standstill.since, environment_.stamp());
  if (dormancy_time(room) <= now_) {
    room.table.recall_timeouts();
    set_dormant(room, true);
  }
  schedule(room);
}

/// Those who are still there go on hearing it, so that they can chat and report. But a connection
/// can keep only a few such tables in memory.
void Rooms::thin_out_finished(Room& room) {
  constexpr std::ptrdiff_t max_kept = 8;
  const auto is_finished = [this](TableId table) { return at(table).table.over(); };
  for (const Subscriber& subscriber : std::vector(room.subscribers)) {
    const auto heard = subscriptions_of(subscriber.connection);
    if (subscriber.live &&
        (subscriber.passive || std::ranges::count_if(heard, is_finished) > max_kept))
      unsubscribe(subscriber.connection, room.table.id());
  }
  room.last_change = now_;
}

}  // namespace dicehall
