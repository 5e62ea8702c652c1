#include "server/tournaments/standings.hpp"

#include <algorithm>
#include <tuple>

namespace dicehall::tournaments {
namespace {

/// Adds `worth(points taken, the opponent's points)` over the row's meetings.
double over_meetings(const Row& row, const std::vector<Row>& by_place, auto worth) {
  double sum = 0;
  for (const Meeting& meeting : row.meetings)
    sum += worth(meeting.taken, by_place[meeting.opponent].points);
  return sum;
}

const TieBreak head_to_head{
    {"Head to head", "The points taken from those who are level on points."},
    [](const Row& row, const std::vector<Row>& all) {
      double sum = 0;
      for (const Row& other : all) {
        if (other.points == row.points) sum += row.taken_from[other.place].value_or(0);
      }
      return sum;
    }};

const TieBreak buchholz{{"Buchholz", "The opponents' points, added up."},
                        [](const Row& row, const std::vector<Row>& all) {
                          return over_meetings(
                              row, all, [](double /*taken*/, double theirs) { return theirs; });
                        }};

const TieBreak sonneborn_berger{
    {"Sonneborn-Berger", "Each opponent's points, times the points taken from them, added up."},
    [](const Row& row, const std::vector<Row>& all) {
      return over_meetings(row, all, std::multiplies());
    }};

void count(Row& row, const Match& match, const Result& result, std::size_t seat) {
  const int half_points = result.half_points.at(seat);
  row.points += half_points / 2.0;
  row.timeouts += result.timeouts.at(seat);
  ++(half_points == 2 ? row.won : half_points == 1 ? row.drawn : row.lost);
  if (match.is_bye()) {
    ++row.byes;
    return;
  }
  auto& taken = row.taken_from[match.places.at(1 - seat)];
  taken = taken.value_or(0) + half_points / 2.0;
}

/// Gives each row a meeting for each round, unless it still awaits that round's first result.
void meet_round_by_round(std::vector<Row>& rows, const std::vector<Match>& matches) {
  for (Row& row : rows)
    row.meetings.assign(matches.empty() ? 0 : matches.back().round, Meeting{row.place});
  for (const Match& match : matches) {
    for (const std::size_t seat : {0, 1}) {
      Meeting& meeting = rows[match.places.at(seat)].meetings.at(match.round - 1);
      if (!match.result) {
        meeting.is_under_way = true;
        continue;
      }
      meeting.has_result = true;
      meeting.taken += match.result->half_points.at(seat) / 2.0;
      if (match.result->reason != Result::walkover) meeting.opponent = match.places.at(1 - seat);
    }
  }
  for (Row& row : rows)
    std::erase_if(row.meetings,
                  [](const Meeting& its) { return its.is_under_way && !its.has_result; });
}

/// Version 1 of the rules counts each opponent once, played or not, and a bye not at all.
void meet_each_opponent_once(std::vector<Row>& rows) {
  for (Row& row : rows) {
    for (Place other = 0; other < rows.size(); ++other) {
      if (const auto taken = row.taken_from[other]) row.meetings.push_back({other, *taken});
    }
  }
}

}  // namespace

std::array<TieBreak, 2> tie_breaks_of(const Terms& terms) {
  std::array rules{terms.is_swiss() ? buchholz : head_to_head, sonneborn_berger};
  if (terms.rules_version >= 2) {
    rules.at(terms.is_swiss() ? 0 : 1).description +=
        " An unplayed round counts as against someone with one's own points.";
  }
  return rules;
}

std::vector<Row> standings_of(const Bracket& bracket, const Terms& terms) {
  std::vector<Row> rows(bracket.entrants.size());
  for (Place place = 0; place < rows.size(); ++place) {
    const Entrant& entrant = bracket.entrants[place];
    Row& row = rows[place] = {{static_cast<const message::Occupant&>(entrant)}, place};
    row.status = entrant.status;
    row.absent = entrant.absences;
    row.missed = entrant.games_missed;
    row.taken_from.resize(rows.size());
  }
  for (const Match& match : bracket.matches) {
    if (!match.result) continue;
    count(rows[match.places[0]], match, *match.result, 0);
    if (!match.is_bye()) count(rows[match.places[1]], match, *match.result, 1);
  }
  if (terms.rules_version >= 2) {
    meet_round_by_round(rows, bracket.matches);
  } else {
    meet_each_opponent_once(rows);
  }
  const auto [first, second] = tie_breaks_of(terms);
  for (Row& row : rows) row.tie_breaks = {first.of(row, rows), second.of(row, rows)};

  const auto merit = [](const Row& row) { return std::tie(row.points, row.tie_breaks); };
  std::ranges::stable_sort(rows, std::greater(), merit);
  for (Count i = 0; i < std::ssize(rows); ++i)
    rows[i].rank = i > 0 && merit(rows[i]) == merit(rows[i - 1]) ? rows[i - 1].rank : i + 1;
  return rows;
}

}  // namespace dicehall::tournaments
