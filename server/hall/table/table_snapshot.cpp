// How a Table is stored: a header that never changes, and a snapshot of all that does.

#include <algorithm>

#include <fmt/format.h>

#include "server/hall/table/table.hpp"

namespace dicehall {

std::string Table::header(const std::optional<Practice>& practice) const {
  JsonWriter json;
  write_settings_fields(json.begin_message("table"));
  json.optional_field("practice_dice", practice);
  dice_.write_commit(json);
  return json.end_object().take();
}

std::string Table::snapshot() const {
  JsonWriter json;
  json.begin_object().field("seq", seq_).field("status", to_string(status_));
  json.field("creator", creator_).key("seats").begin_array();
  for (const Place& place : seats_) {
    json.begin_object().field("occupant", place.occupant).field("step", place.step);
    if (place.last) {
      place.last->action.write_fields(json.key("last").begin_object());
      json.field("seq", place.last->seq).end_object();
    }
    json.end_object();
  }
  game_->save(json.end_array().key("game"));
  dice_.save(json.key("dice"));
  return json.end_object().take();
}

Table Table::restore(const StoredTable& stored, Time now) {
  try {
    const JsonValue snapshot = JsonValue::parse(stored.snapshot);
    Table table(TableSetup::read(JsonValue::parse(stored.header)), snapshot["creator"].text(), {},
                now);
    table.load(snapshot);
    table.redo_stored(stored.later_updates, now);
    table.clock_ = TurnClock(table.clock_.limit());
    table.clock_.follow(table.game_->clock_period(), now);
    return table;
  } catch (const std::runtime_error& refusal) {
    throw StoreError(
        fmt::format("table {} cannot be restored: {}", stored.id.to_string(), refusal.what()));
  }
}

void Table::load(const JsonValue& snapshot) {
  const auto places = snapshot["seats"].items(max_seats);
  set_seat_count(places.size());
  for (const Seat seat : seats()) {
    const JsonValue& saved = places[seat.index];
    Place& place = seats_[seat.index] = {.step = saved["step"].integer(0)};
    if (const auto who = saved.find("occupant")) place.occupant = Occupant::read(*who);
    if (const auto last = saved.find("last")) {
      place.last = LastAction{Action::read(*last, {"seq"}), (*last)["seq"].integer(0)};
    }
  }
  seq_ = snapshot["seq"].integer(0);
  const auto* status = std::ranges::find(status_names, snapshot["status"].text());
  status_ = static_cast<Status>(status - status_names.begin());
  game_->restore(snapshot["game"]);
  dice_.restore(snapshot["dice"]);
}

}  // namespace dicehall
