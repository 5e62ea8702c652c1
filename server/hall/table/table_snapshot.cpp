// What a Table keeps in a snapshot.

#include "server/games/registry.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

void Table::save_fields(JsonWriter& json) const {
  json.key("seats").begin_array();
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
  game_.save(json.end_array().key("game"));
  dice_.save(json.key("dice"));
  if (shaken_at())
    json.field("shaken_at", shake_->seq).key("before_shake").raw(shake_->game_before);
  if (!leavers_.list().empty()) json.field("leavers", leavers_.list());
  if (!barred_.empty()) json.field("barred", barred_);
  if (rematch_of_ && !has_begun()) json.field("reserved", reserved_);
  if (is_paused()) json.field("paused", true);
  if (fixture_) json.field("fixture", *fixture_);
}

void Table::restore(const StoredTable& stored, const JsonValue& snapshot, Time now) {
  load(snapshot);
  if (snapshot.find("paused")) clock_.stop(now);
  if (over() && !outcome()) end(outcome_of_format_1(stored));
  redo_stored(stored, now);
  clock_.forget_timeouts();
  follow_the_game(now);
}

Outcome Table::outcome_of_format_1(const StoredTable& stored) const {
  if (game_.ask(&Game::over)) return {game_.ask(&Game::winners), Ending::finished};
  if (!stored.snapshot_update) throw StoreError("its last update is missing");
  const JsonValue last = first_event(JsonValue::parse(*stored.snapshot_update));
  if (const auto forfeited = read_if<event::Forfeited>(last)) return forfeit_by(forfeited->seat);
  return {.reason = read_as<event::Closed>(last, Unknown::refused).reason};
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
    if (const auto seal = saved.find("seal")) place.seal = Seal::read(*seal);
    if (const auto who = saved.find("occupant")) place.occupant = read_as<Occupant>(*who);
    if (const auto last = saved.find("last")) {
      // From a copy, or its arguments would keep the whole snapshot in memory.
      place.last = LastAction{Action::read(JsonValue::parse(last->dump()), {"seq"}),
                              (*last)["seq"].integer(0)};
    }
  }
  load_progress(snapshot);
  game_.restore(snapshot["game"]);
  dice_.restore(snapshot["dice"]);
  if (!dice_.counts().empty())
    shake_ = std::make_unique<Shake>(
        Shake{snapshot["shaken_at"].integer(1), snapshot["before_shake"].dump()});
  leavers_.restore(snapshot);
  if (const auto barred = snapshot.find("barred")) barred_ = read_as<decltype(barred_)>(*barred);
  if (const auto kept = snapshot.find("reserved")) {
    reserved_ = read_as<decltype(reserved_)>(*kept);
    if (reserved_.size() != seats_.size()) kept->refuse("must match `seats`");
  }
  if (const auto fixture = snapshot.find("fixture"); fixture && fixture_)
    *fixture_ = TableSetup::read_fixture(*fixture);
  for (const Seat seat : seats()) {
    if (occupant(seat) && occupant(seat)->strategy)
      require_strategy(*type_, *occupant(seat)->strategy, seats_.size(), "seats");
  }
}

}  // namespace dicehall
