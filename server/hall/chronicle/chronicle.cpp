#include "server/hall/chronicle/chronicle.hpp"

#include <algorithm>
#include <array>

namespace dicehall {
namespace {

std::string event_of(const Table& table, const std::string& what) {
  return (table.tournament() != nullptr ? "tournament_" : "table_") + what;
}

}  // namespace

bool is_table_event(const JsonValue& event) {
  constexpr std::array types{"seated", "unseated", "started", "forfeited", "defaulted",
                             "closed", "rekeyed",  "renamed", "entered",   "withdrew",
                             "begun",  "paired",   "scored"};
  return std::ranges::count(types, event["type"].text()) != 0;
}

void Chronicle::note_opened(const Table& table) {
  auto json = begin(event_of(table, "opened"));
  if (!json) return;
  write_fields(*json, "table", table.id(), "creator", table.creator());
  if (const auto* tournament = table.tournament()) {
    write_fields(*json, "name", tournament->terms().name);
  } else {
    write_fields(*json, "game", table.type().name, "players", table.players(), "rated",
                 table.is_rated());
  }
  if (const Fixture* fixture = table.fixture()) json->field("tournament", fixture->tournament);
  finish(*json);
}

void Chronicle::note_change(const Table& table, const std::string& update) {
  for (const JsonValue& event : JsonValue::parse_through(update, "events")["events"].items()) {
    auto json = is_table_event(event) ? begin(event_of(table, event["type"].text())) : std::nullopt;
    if (!json) continue;
    json->field("table", table.id());
    for (const auto& [name, value] : event.members()) {
      if (name != "type") json->field(name == "table" ? "at_table" : name, value);
    }
    finish(*json);
  }
}

void Chronicle::note_ended(const Table& table) {
  const Outcome& outcome = table.outcome().value();
  std::vector<PlayerId> winners;
  for (const Seat seat : outcome.winners) {
    if (const auto& occupant = table.occupant(seat)) winners.push_back(occupant->player);
  }
  note(event_of(table, "ended"), "table", table.id(), "reason", outcome.reason, "winners", winners,
       "updates", table.seq());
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
