// What a Croupier waits for, and for how long.

#include <algorithm>

#include "server/hall/rooms/standstill.hpp"
#include "server/hall/stewards/croupier.hpp"

namespace dicehall {

Time Croupier::due() const {
  if (is_too_long() || table_.game().fault() != nullptr || may_start()) return now();
  if (must_invite()) return std::min(next_invitation_, lapse_time());
  const Time next = next_move();
  if (next == Time::max()) return lapse_time();
  return is_at_the_gate() ? Time::max() : next;
}

void Croupier::wake() {
  if (table_.game().fault() != nullptr) {
    hall_.rooms.publish_change(room_, table_.close_for_its_fault(now()));
    return;
  }
  if (is_too_long()) {
    hall_.rooms.publish_change(room_, table_.end_as_too_long(now()));
    return;
  }
  if (may_start()) hall_.rooms.publish_change(room_, table_.start({}, now()));
  if (next_move() <= now() && !is_at_the_gate()) background_.add(play_in_turn());
  if (table_.over()) return;
  if (lapse_time() <= now()) {
    hall_.rooms.publish_change(room_, table_.lapse(now()));
  } else if (must_invite() && next_invitation_ <= now()) {
    invite();
  }
}

bool Croupier::is_too_long() const {
  return reaches_limit(table_.seq(), hall_.environment.settings.updates_per_table);
}

/// Its host has come back to a full table. A short clock would play for the guests who have gone.
bool Croupier::may_start() const {
  return table_.is_ready() && (!table_.clock().is_short() || room_.away().empty());
}

bool Croupier::is_fleeting() const {
  return table_.is_offer() && table_.absence_rules().not_coming == AbsenceRules::Cost::cancels;
}

bool Croupier::must_invite() const {
  return table_.status() == Status::open &&
         table_.absence_rules().not_coming == AbsenceRules::Cost::loses;
}

/// Again and again, ever less often, since a message can be lost.
void Croupier::invite() {
  const Fixture& fixture = *table_.fixture();
  next_invitation_ =
      now() + std::max<Duration>(std::chrono::seconds(10), now() - room_.last_change);
  message::Invited invited{.table = table_.id(),
                           .game = table_.type().name,
                           .by = fixture.name,
                           .tournament = fixture.tournament,
                           .at = table_.shown(now())};
  if (const auto time = table_.lapses_at()) invited.come_by = table_.shown(*time);
  for (const PlayerId& player : table_.awaited()) {
    invited.against = fixture.players.at(fixture.players[0].player == player ? 1 : 0).name;
    hall_.broadcaster.send({Broadcast::Kind::message, player, message_text(invited)});
  }
}

std::optional<Steward::Closing> Croupier::closing() const {
  const auto allowed = standstill_allowed();
  if (!allowed || is_fleeting()) return {};
  return Closing{lapse_time(), *allowed};
}

std::optional<Duration> Croupier::standstill_allowed() const {
  const std::optional<Duration>& ordered = hall_.environment.settings.abandon_after;
  if (table_.lapses_at() || ordered == Duration{}) return {};
  // Whoever is awaited may be a person.
  const bool awaits_anyone = table_.status() == Status::open && !table_.reserved().empty();
  const bool is_for_people = (table_.has_human() || awaits_anyone) && !room_.standstill.is_brief;
  Duration allowed = ordered.value_or(is_for_people ? standstill_of_people : standstill_of_bots);
  if (is_for_people && table_.clock().is_long())
    allowed = std::max<Duration>(allowed, 2 * table_.clock().limit());
  return table_.is_deserted() && !awaits_anyone && may_rest() ? std::min(linger, allowed) : allowed;
}

Time Croupier::lapse_time() const {
  // Long enough for a reload, or for a phone to find its line again.
  constexpr Duration offer_left_alone = std::chrono::seconds(30);
  if (is_fleeting() && room_.away().size() == table_.members().size())
    return room_.last_change + offer_left_alone;
  if (const auto lapse = table_.lapses_at()) return *lapse;
  const auto allowed = standstill_allowed();
  if (!allowed) return Time::max();
  // Moves that pass no turn do not count, or one player could stall for ever.
  if (table_.absence_rules().stalling == AbsenceRules::Cost::loses)
    return std::min(table_.clock().started(), room_.last_change) + *allowed;
  return room_.last_change + *allowed;
}

}  // namespace dicehall
