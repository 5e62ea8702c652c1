#include "server/tournaments/standings.hpp"

#include <algorithm>
#include <tuple>

namespace dicehall::tournaments {
namespace {

/// Adds `worth(points taken from them, their own points)` over all whom the row's entrant has met.
double over_opponents(const Row& row, const std::vector<Row>& by_place, auto worth) {
  double sum = 0;
  for (const Row& other : by_place) {
    if (const auto taken = row.against[other.place]) sum += worth(*taken, other.points);
  }
  return sum;
}

constexpr TieBreak head_to_head{
    "Head to head", "The points taken from those who are level on points.",
    [](const Row& row, const std::vector<Row>& all) {
      return over_opponents(
          row, all, [&](double taken, double theirs) { return theirs == row.points ? taken : 0; });
    }};

constexpr TieBreak buchholz{"Buchholz", "The opponents' points, added up.",
                            [](const Row& row, const std::vector<Row>& all) {
                              return over_opponents(
                                  row, all, [](double /*taken*/, double theirs) { return theirs; });
                            }};

constexpr TieBreak sonneborn_berger{
    "Sonneborn-Berger", "Each opponent's points, times the points taken from them, added up.",
    [](const Row& row, const std::vector<Row>& all) {
      return over_opponents(row, all, std::multiplies());
    }};

void count(Row& row, const Match& match, const Result& result, std::size_t seat) {
  const int half_points = result.half_points.at(seat);
  row.points += half_points / 2.0;
  row.timeouts += result.timeouts.at(seat);
  ++(half_points == 2                    ? row.won
     : half_points == 1                  ? row.drawn
     : result.reason == Result::walkover ? row.absent
                                         : row.lost);
  if (match.is_bye()) return;
  auto& taken = row.against[match.places.at(1 - seat)];
  taken = taken.value_or(0) + half_points / 2.0;
}

}  // namespace

std::array<TieBreak, 2> tie_breaks_of(const Terms& terms) {
  return {terms.is_swiss ? buchholz : head_to_head, sonneborn_berger};
}

std::vector<Row> standings_of(const Bracket& bracket, const Terms& terms) {
  std::vector<Row> rows(bracket.entrants.size());
  for (Place place = 0; place < rows.size(); ++place) {
    rows[place].place = place;
    rows[place].against.resize(rows.size());
  }
  for (const Match& match : bracket.matches) {
    if (!match.result) continue;
    count(rows[match.places[0]], match, *match.result, 0);
    if (!match.is_bye()) count(rows[match.places[1]], match, *match.result, 1);
  }
  const auto [first, second] = tie_breaks_of(terms);
  for (Row& row : rows) row.tie_breaks = {first.of(row, rows), second.of(row, rows)};

  const auto merit = [](const Row& row) { return std::tuple(row.points, row.tie_breaks); };
  std::ranges::stable_sort(rows, std::greater(), merit);
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].rank = i > 0 && merit(rows[i]) == merit(rows[i - 1]) ? rows[i - 1].rank : i + 1;
  return rows;
}

}  // namespace dicehall::tournaments
