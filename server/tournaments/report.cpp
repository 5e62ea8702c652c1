#include "server/tournaments/report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/csv.hpp"
#include "server/tournaments/standings.hpp"

namespace dicehall::tournaments {
namespace {

MatchStatus status_of(const Match& match, bool is_closed) {
  using enum MatchStatus;
  return match.result ? over : is_closed ? cancelled : match.table ? playing : waiting;
}

std::string standings_json(const Tournament& tournament, bool cross_table) {
  const std::vector<Row> rows = standings_of(tournament.bracket(), tournament.terms());
  std::vector<message::TournamentRow> standings(rows.begin(), rows.end());
  for (std::size_t i = 0; cross_table && i < rows.size(); ++i) {
    for (const Row& other : rows) standings[i].against.push_back(rows[i].taken_from[other.place]);
  }
  return JsonWriter().value(standings).take();
}

message::TournamentGame game_of(const Tournament& tournament, Count index) {
  const Bracket& bracket = tournament.bracket();
  const Match& match = bracket.matches[index];
  message::TournamentGame game{.game = index + 1,
                               .round = static_cast<Count>(match.round),
                               .players = {bracket.entrants[match.places[0]].player},
                               .status = status_of(match, tournament.over()),
                               .table = match.table};
  if (!match.is_bye()) game.players[1] = bracket.entrants[match.places[1]].player;
  if (const auto& result = match.result) {
    game.points = result->points();
    game.reason = result->reason;
    game.timeouts = result->timeouts;
  }
  return game;
}

}  // namespace

message::Tournament report_of(const Tournament& tournament, const Wanted& wanted, Time wall) {
  const Terms& terms = tournament.terms();
  message::Tournament report{static_cast<const message::TournamentTerms&>(terms),
                             tournament.progress(),
                             tournament.id(),
                             tournament.seq(),
                             unix_ms(wall),
                             tournament.status()};
  if (const auto& outcome = tournament.outcome()) report.reason = outcome->reason;
  report.capacity = static_cast<Count>(terms.capacity());
  std::string& standings = tournament.written_standings.at(wanted.cross_table ? 1 : 0);
  if (standings.empty()) standings = standings_json(tournament, wanted.cross_table);
  report.standings.text = standings;
  for (const TieBreak& rule : tie_breaks_of(terms)) report.tie_breaks.push_back(rule);

  const std::vector<Match>& matches = tournament.bracket().matches;
  const auto place = tournament.bracket().place_of(wanted.games_of);
  for (Count index = 0; index < std::ssize(matches); ++index) {
    const Match& match = matches[index];
    if (match.result && match.result->half_points == std::array{0, 0}) ++report.games_void;
    if (match.is_under_way() && !tournament.over())
      report.playing.push_back(game_of(tournament, index));
    if (place && match.has(*place)) report.games.push_back(game_of(tournament, index));
  }
  return report;
}

std::string standings_csv(const Tournament& tournament) {
  const auto [first, second] = tie_breaks_of(tournament.terms());
  std::string csv =
      fmt::format("{}rank,name,player,points,won,drawn,lost,absent,timeouts,status,{},{},byes\r\n",
                  csv_byte_order_mark, first.title, second.title);
  for (const Row& row : standings_of(tournament.bracket(), tournament.terms())) {
    csv +=
        fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\r\n", row.rank, csv_name(row.name),
                    row.player, row.points, row.won, row.drawn, row.lost, row.absent, row.timeouts,
                    to_string(row.status), fmt::join(row.tie_breaks, ","), row.byes);
  }
  return csv;
}

std::string GamesCsv::next_part(const Tournament& tournament) {
  constexpr std::size_t games_per_part = 512;
  const Bracket& bracket = tournament.bracket();
  while (entrants_.size() < bracket.entrants.size()) {
    const Entrant& entrant = bracket.entrants[entrants_.size()];
    entrants_.push_back(csv_name(entrant.name) + "," + entrant.player);
  }
  std::string csv;
  if (!has_begun()) {
    csv = std::string(csv_byte_order_mark) +
          "game,round,table,status,first_name,first_player,second_name,second_player,first_points,"
          "second_points,reason,first_timeouts,second_timeouts\r\n";
  }
  const std::size_t end = std::min(written_ + games_per_part, bracket.matches.size());
  is_whole_ = end == bracket.matches.size();
  while (written_ < end) {
    const Match& match = bracket.matches[written_];
    const auto& result = match.result;
    csv += fmt::format("{},{},{},{},{},{},{}\r\n", ++written_, match.round,
                       match.table ? match.table->to_string() : "",
                       to_string(status_of(match, tournament.over())), entrants_[match.places[0]],
                       match.is_bye() ? "," : entrants_[match.places[1]],
                       result ? fmt::format("{},{},{}", fmt::join(result->points(), ","),
                                            result->reason, fmt::join(result->timeouts, ","))
                              : ",,,,");
  }
  return csv;
}

}  // namespace dicehall::tournaments
