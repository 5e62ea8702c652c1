#include "server/hall/chronicle/chronicle.hpp"

#include <algorithm>
#include <array>

#include "server/hall/table/table.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {

bool is_table_event(const JsonValue& event) {
  constexpr std::array types{"seated",  "unseated", "started", "forfeited", "defaulted", "closed",
                             "rekeyed", "renamed",  "entered", "withdrew",  "begun",     "paired",
                             "scored",  "paused",   "resumed", "released",  "readmitted"};
  return std::ranges::count(types, event["type"].text()) != 0;
}

void Chronicle::note_opened(const Table& table) {
  auto json = begin("table_opened");
  if (!json) return;
  write_fields(*json, "table", table.id(), "creator", table.creator(), "game", table.game_name(),
               "players", table.members(), "rated", table.is_rated());
  if (const Fixture* fixture = table.fixture()) json->field("tournament", fixture->tournament);
  finish(*json);
}

void Chronicle::note_opened(const tournaments::Tournament& tournament) {
  note("tournament_opened", "table", tournament.id(), "creator", tournament.creator(), "name",
       tournament.terms().name);
}

void Chronicle::note_change(const Activity& activity, const std::string& update) {
  const std::string prefix = activity.kind() == Activity::Kind::table ? "table_" : "tournament_";
  for (const JsonValue& event : JsonValue::parse_through(update, "events")["events"].items()) {
    auto json = is_table_event(event) ? begin(prefix + event["type"].text()) : std::nullopt;
    if (!json) continue;
    json->field("table", activity.id());
    for (const auto& [name, value] : event.members()) {
      if (name != "type") json->field(name == "table" ? "at_table" : name, value);
    }
    finish(*json);
  }
}

void Chronicle::note_ended(const Table& table) {
  const Outcome& outcome = table.outcome().value();
  if (const std::string* fault = table.game().fault(); fault != nullptr && begin("table_failed"))
    environment_.settings.log(Severity::error, "table " + table.id().to_string() +
                                                   " is closed for a fault in its game: " + *fault);
  std::vector<PlayerId> winners;
  for (const Seat seat : outcome.winners) {
    if (const auto& occupant = table.occupant(seat)) winners.push_back(occupant->player);
  }
  note("table_ended", "table", table.id(), "reason", outcome.reason, "winners", winners, "updates",
       table.seq());
}

void Chronicle::note_ended(const tournaments::Tournament& tournament) {
  note("tournament_ended", "table", tournament.id(), "reason", tournament.outcome().value().reason,
       "winners", std::vector<PlayerId>(), "updates", tournament.seq());
}

void Chronicle::tell_of_omissions() {
  for (auto& [event, kind] : kinds_) {
    if (kind.omitted == 0) continue;
    JsonWriter json;
    write_fields(json.begin_object(), "event", "events_omitted", "kind", event, "count",
                 std::exchange(kind.omitted, 0));
    finish(json);
  }
}

std::optional<JsonWriter> Chronicle::begin(const std::string& event) {
  const Rate rate{environment_.settings.events_per_minute, std::chrono::minutes(1)};
  Kind& kind = kinds_[event];
  if (kind.rate.is_used_up(rate, environment_.now)) {
    ++kind.omitted;
    return {};
  }
  // Only the operator deletes players, and needs the whole list after a restore.
  if (event != "player_deleted") kind.rate.spend(rate, environment_.now);
  JsonWriter json;
  json.begin_object().field("event", event);
  return json;
}

void Chronicle::finish(JsonWriter& json) {
  outbox_.after_commit(
      [this, event = json.end_object().take()] { environment_.settings.log_event(event); });
}

}  // namespace dicehall
