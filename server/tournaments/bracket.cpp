#include "server/tournaments/bracket.hpp"

#include <algorithm>
#include <cmath>

namespace dicehall::tournaments {

Entrant Entrant::read(const JsonValue& json) {
  return {read_as<Occupant>(json), read_as<EntrantStatus>(json["status"], Unknown::refused),
          json["missed"].integer<int>(0)};
}

void Entrant::write(JsonWriter& json) const {
  write_fields<Occupant>(json.begin_object(), *this).field("status", status);
  json.field("missed", games_missed).field("absences", absences).end_object();
}

Result Result::of(const event::Scored& scored) {
  Result result{.reason = scored.reason};
  for (const std::size_t seat : {0, 1}) {
    const double points = std::clamp(scored.points.at(seat), 0.0, 1.0);
    result.half_points.at(seat) = static_cast<int>(std::lround(2 * points));
    result.timeouts.at(seat) = std::min<Count>(scored.timeouts.at(seat), INT32_MAX);
  }
  if (result.half_points[0] + result.half_points[1] > 2)
    throw Refusal(ErrorCode::bad_request, "`points` are too many");
  return result;
}

Match Match::read(const JsonValue& json, std::size_t entrants) {
  const auto items = json.items(9);
  if (items.size() != 4 && items.size() != 9) json.refuse("is no game");
  const auto last_place = static_cast<std::int64_t>(entrants) - 1;
  Match match{items[0].integer<std::size_t>(1, Terms::max_entrants),
              {items[1].integer<Place>(0, last_place), items[2].integer<Place>(0, last_place)}};
  if (!items[3].is_null()) match.table = TableId::read(items[3]);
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
  const EntrantStatus status = entrants[place].status;
  const bool has_left = status == EntrantStatus::withdrawn || status == EntrantStatus::removed;
  return absences - (has_left && missed_last ? 1 : 0);
}

}  // namespace dicehall::tournaments
