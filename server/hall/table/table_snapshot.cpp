// How a Table is stored: a header that never changes, and a snapshot of all that does.

#include <algorithm>

#include <fmt/format.h>

#include "server/games/registry.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

std::string Table::header(const std::optional<Practice>& practice, Time now) const {
  JsonWriter json;
  write_settings_fields(json.begin_message("table"));
  json.field("format", table_format).field("rules_version", rules_version_);
  json.field("at", unix_ms(clock_.shown(now))).optional_field("practice_dice", practice);
  dice_.write_commit(json);
  return json.end_object().take();
}

std::string Table::snapshot(Standstill standstill) const {
  JsonWriter json;
  json.begin_object().field("seq", seq_).field("status", to_string(status_));
  if (!over()) json.field("still_since", unix_ms(standstill.since));
  if (standstill.is_brief) json.field("brief", true);
  json.optional_field("outcome", outcome_).field("creator", creator_).key("seats").begin_array();
  for (const Place& place : seats_) {
    json.begin_object().field("occupant", place.occupant).field("step", place.step);
    if (place.timeouts != 0) json.field("timeouts", place.timeouts);
    if (place.all_timeouts != 0) json.field("all_timeouts", place.all_timeouts);
    if (!place.seal.empty()) json.field("seal", place.seal);
    if (place.last) {
      place.last->action.write_fields(json.key("last").begin_object());
      json.field("seq", place.last->seq).end_object();
    }
    json.end_object();
  }
  game_->save(json.end_array().key("game"));
  dice_.save(json.key("dice"));
  leavers_.write_field(json);
  if (fixture_) json.field("fixture", *fixture_);
  return json.end_object().take();
}

Table Table::restore(const StoredTable& stored, Time now) {
  try {
    if (stored.damage) throw StoreError(*stored.damage);
    const JsonValue snapshot = JsonValue::parse(stored.snapshot);
    Table table(TableSetup::read(JsonValue::parse(stored.header)), snapshot["creator"].text(), {},
                now);
    table.load(snapshot);
    table.game_->check_invariants();
    if (table.over() && !table.outcome_) table.outcome_ = table.outcome_of_format_1(stored);
    table.redo_stored(stored.later_updates, now);
    table.check_against(stored);
    table.clock_ = TurnClock(table.clock_.limit(), !table.is_strict());
    table.clock_.follow(table.game_->clock_period(), now);
    return table;
  } catch (const std::exception& fault) {
    throw StoreError(
        fmt::format("table {} cannot be restored: {}", stored.id.to_string(), fault.what()));
  }
}

bool Table::needs_last_update(const StoredTable& stored) try {
  return stored.ended && !JsonValue::parse_through(stored.snapshot, "creator").find("outcome");
} catch (const JsonError& /*which `restore` reports*/) {
  return false;
}

std::optional<PlayerId> Table::creator_of(const StoredTable& stored) try {
  return JsonValue::parse_through(stored.snapshot, "creator")["creator"].text();
} catch (const JsonError& /*which `restore` reports*/) {
  return {};
}

Standstill Table::standstill_of(const StoredTable& stored) try {
  const JsonValue head = JsonValue::parse_through(stored.snapshot, "creator");
  return {Time(Duration(stored.later_updates.empty() ? head["still_since"].integer(0) : 0)),
          head.find("brief").has_value()};
} catch (const JsonError&) {
  return {};
}

void Table::recall_timeouts() {
  for (const Seat seat : seats()) clock_.recall_timeouts(seat, seats_[seat.index].timeouts);
}

Outcome Table::outcome_of_format_1(const StoredTable& stored) const {
  if (game_->over()) return {game_->winners(), std::string(Outcome::finished)};
  if (!stored.snapshot_update) throw StoreError("its last update is missing");
  const JsonValue event = JsonValue::parse(*stored.snapshot_update)["events"].items().at(0);
  if (event["type"].text() == "forfeited") return forfeit_by(Seat::read(event["seat"]));
  return {.reason = event["reason"].text()};
}

/// A changed byte can leave a snapshot well formed, with other dice or another position than the
/// players were last told of.
void Table::check_against(const StoredTable& stored) const {
  if (id_ != stored.id || seq_ != stored.last_seq || over() != stored.ended)
    throw StoreError("its snapshot and its log do not belong together");
  const auto latest = !stored.later_updates.empty() ? stored.later_updates.back()
                      : seq_ == 0                   ? stored.header
                                                    : stored.snapshot_update;
  if (!latest) return;
  JsonWriter json;
  json.begin_object().field("status", to_string(status_));
  if (seq_ != 0) write_position_fields(json);
  if (!over()) dice_.write_commit(json);
  const JsonValue told = JsonValue::parse(*latest);
  for (const JsonValue own = JsonValue::parse(json.end_object().take());
       const auto& [key, value] : own.members()) {
    if (const auto difference = told[key].difference_from(value, {"deadline"}))
      throw StoreError("its snapshot and its latest update disagree: " + *difference);
  }
}

void Table::load(const JsonValue& snapshot) {
  const auto places = snapshot["seats"].items(type_->max_seats);
  if (places.size() < type_->min_seats) snapshot["seats"].refuse("are too few");
  set_seat_count(places.size());
  for (const Seat seat : seats()) {
    const JsonValue& saved = places[seat.index];
    Place& place = seats_[seat.index] = {.step = saved["step"].integer(0)};
    if (const auto timeouts = saved.find("timeouts")) place.timeouts = timeouts->integer<int>(0);
    if (const auto all = saved.find("all_timeouts")) place.all_timeouts = all->integer<int>(0);
    place.seal = read_seal(saved).value_or("");
    if (const auto who = saved.find("occupant")) place.occupant = Occupant::read(*who);
    if (const auto last = saved.find("last")) {
      place.last = LastAction{Action::read(*last, {"seq"}), (*last)["seq"].integer(0)};
    }
  }
  seq_ = snapshot["seq"].integer(0);
  const auto* status = std::ranges::find(status_names, snapshot["status"].text());
  if (status == status_names.end()) snapshot["status"].refuse("is unknown");
  status_ = static_cast<Status>(status - status_names.begin());
  if (const auto outcome = snapshot.find("outcome")) outcome_ = Outcome::read(*outcome);
  game_->restore(snapshot["game"]);
  dice_.restore(snapshot["dice"]);
  leavers_.restore(snapshot);
  if (const auto fixture = snapshot.find("fixture"); fixture && fixture_)
    *fixture_ = Fixture::read(*fixture);
  for (const Seat seat : seats()) {
    if (occupant(seat) && occupant(seat)->strategy)
      require_strategy(*type_, *occupant(seat)->strategy, seats_.size(), "seats");
  }
}

}  // namespace dicehall
