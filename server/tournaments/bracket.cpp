#include "server/tournaments/bracket.hpp"

#include <algorithm>
#include <cmath>

namespace dicehall::tournaments {
namespace {

std::vector<JsonValue> two_items(const JsonValue& json) {
  auto items = json.items(2);
  if (items.size() != 2) json.refuse("must have one entry for each seat");
  return items;
}

}  // namespace

Entrant::Status Entrant::read_status(const JsonValue& json) {
  const auto* name = std::ranges::find(status_names, json.text());
  if (name == status_names.end()) json.refuse("is unknown");
  return static_cast<Status>(name - status_names.begin());
}

void Entrant::write_fields(JsonWriter& json) const {
  json.field("player", player).field("name", name).field("bot", bot);
  json.optional_field("strategy", strategy);
  json.field("status", status_names.at(static_cast<std::size_t>(status)));
}

Entrant Entrant::read(const JsonValue& json) {
  Entrant entrant{Person::read(json),
                  json["bot"].boolean(),
                  {},
                  read_status(json["status"]),
                  json["missed"].integer<int>(0)};
  if (const auto strategy = json.find("strategy")) entrant.strategy = strategy->text();
  return entrant;
}

void Entrant::write(JsonWriter& json) const {
  write_fields(json.begin_object());
  json.field("missed", games_missed).field("absences", absences).end_object();
}

Result Result::read(const JsonValue& json) {
  Result result{.reason = json["reason"].text()};
  for (const std::size_t seat : {0, 1}) {
    const double points = two_items(json["points"])[seat].real();
    result.half_points.at(seat) = static_cast<int>(std::lround(2 * std::clamp(points, 0.0, 1.0)));
    result.timeouts.at(seat) = two_items(json["timeouts"])[seat].integer<int>(0);
  }
  if (result.half_points[0] + result.half_points[1] > 2) json["points"].refuse("are too many");
  return result;
}

void Result::write_fields(JsonWriter& json) const {
  json.field("points", points()).field("reason", reason);
  json.field("timeouts", std::vector(timeouts.begin(), timeouts.end()));
}

Match Match::read(const JsonValue& json, std::size_t entrants) {
  const auto items = json.items(9);
  if (items.size() != 4 && items.size() != 9) json.refuse("is no game");
  const auto last_place = static_cast<std::int64_t>(entrants) - 1;
  Match match{items[0].integer<std::size_t>(1, Terms::max_entrants),
              {items[1].integer<Place>(0, last_place), items[2].integer<Place>(0, last_place)}};
  if (!items[3].is_null()) match.table = read_table_id(items[3]);
  if (items.size() == 4) return match;
  match.result = Result{{items[4].integer<int>(0, 2), items[5].integer<int>(0, 2)},
                        items[6].text(),
                        {items[7].integer<int>(0), items[8].integer<int>(0)}};
  return match;
}

void Match::write(JsonWriter& json) const {
  json.begin_array().value(round).value(places[0]).value(places[1]).value(table);
  if (result) {
    json.value(result->half_points[0]).value(result->half_points[1]).value(result->reason);
    json.value(result->timeouts[0]).value(result->timeouts[1]);
  }
  json.end_array();
}

std::optional<Place> Bracket::place_of(std::string_view player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::player);
  return found == entrants.end() ? std::nullopt : std::optional<Place>(found - entrants.begin());
}

std::vector<int> Bracket::half_points() const {
  std::vector<int> totals(entrants.size());
  for (const Match& match : matches) {
    if (!match.result) continue;
    for (const std::size_t seat : {0, 1})
      totals[match.places.at(seat)] += match.result->half_points.at(seat);
  }
  return totals;
}

/// Whoever left, and lost their last table by walkover, is taken to have lost it by leaving.
int Bracket::likely_absences(Place place) const {
  int absences = 0;
  bool missed_last = false;
  for (const Match& match : matches) {
    if (!match.table || !match.has(place)) continue;
    missed_last = match.result && match.result->is_walked_over(match.places[0] == place ? 0 : 1);
    absences += missed_last ? 1 : 0;
  }
  const Entrant::Status status = entrants[place].status;
  const bool has_left = status == Entrant::Status::withdrawn || status == Entrant::Status::removed;
  return absences - (has_left && missed_last ? 1 : 0);
}

}  // namespace dicehall::tournaments
