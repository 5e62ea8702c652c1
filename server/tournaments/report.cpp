#include "server/tournaments/report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/csv.hpp"
#include "server/tournaments/standings.hpp"

namespace dicehall::tournaments {
namespace {

std::string_view status_of(const Match& match, bool is_closed) {
  return match.result ? "over" : is_closed ? "cancelled" : match.table ? "playing" : "waiting";
}

void write_row(JsonWriter& json, const Row& row, const Entrant& entrant) {
  entrant.write_fields(json.field("rank", row.rank));
  json.field("points", row.points).field("won", row.won).field("drawn", row.drawn);
  json.field("lost", row.lost).field("byes", row.byes).field("absent", row.absent);
  json.field("timeouts", row.timeouts);
  json.field("tie_breaks", std::vector(row.tie_breaks.begin(), row.tie_breaks.end()));
}

std::string standings_json(const Tournament& tournament, bool cross_table) {
  const std::vector<Row> rows = standings_of(tournament.bracket(), tournament.terms());
  JsonWriter json;
  json.begin_array();
  for (const Row& row : rows) {
    write_row(json.begin_object(), row, tournament.bracket().entrants[row.place]);
    if (cross_table) {
      json.key("against").begin_array();
      for (const Row& other : rows) json.value(row.against[other.place]);
      json.end_array();
    }
    json.end_object();
  }
  return json.end_array().take();
}

void write_standings(JsonWriter& json, const Tournament& tournament, bool cross_table) {
  std::string& standings = tournament.written_standings.at(cross_table ? 1 : 0);
  if (standings.empty()) standings = standings_json(tournament, cross_table);
  json.key("standings").raw(standings).key("tie_breaks").begin_array();
  for (const TieBreak& rule : tie_breaks_of(tournament.terms()))
    json.begin_object()
        .field("title", rule.title)
        .field("description", rule.description)
        .end_object();
  json.end_array();
}

void write_matches(JsonWriter& json, const Bracket& bracket, bool is_closed, auto is_wanted) {
  json.begin_array();
  for (std::size_t i = 0; i < bracket.matches.size(); ++i) {
    const Match& match = bracket.matches[i];
    if (!is_wanted(match)) continue;
    json.begin_object().field("game", i + 1).field("round", match.round);
    json.key("players").begin_array().value(bracket.entrants[match.places[0]].player);
    match.is_bye() ? json.null() : json.value(bracket.entrants[match.places[1]].player);
    json.end_array()
        .field("status", status_of(match, is_closed))
        .optional_field("table", match.table);
    if (match.result) match.result->write_fields(json);
    json.end_object();
  }
  json.end_array();
}

}  // namespace

void write_report(JsonWriter& json, const Tournament& tournament, const Wanted& wanted, Time wall) {
  const Bracket& bracket = tournament.bracket();
  const bool is_closed = tournament.over();
  json.field("table", tournament.id()).field("seq", tournament.seq()).field("at", unix_ms(wall));
  json.field("status", to_string(tournament.status()));
  if (const auto& outcome = tournament.outcome()) json.field("reason", outcome->reason);
  tournament.terms().write_fields(json);
  tournament.write_progress_fields(json.field("capacity", tournament.terms().capacity()));
  json.field("games_void", std::ranges::count_if(bracket.matches, [](const Match& match) {
               return match.result && match.result->half_points == std::array{0, 0};
             }));
  write_standings(json, tournament, wanted.cross_table);
  write_matches(json.key("playing"), bracket, is_closed,
                [&](const Match& match) { return match.is_under_way() && !is_closed; });
  const auto place = bracket.place_of(wanted.games_of);
  write_matches(json.key("games"), bracket, is_closed,
                [&](const Match& match) { return place && match.has(*place); });
}

std::string standings_csv(const Tournament& tournament) {
  const auto [first, second] = tie_breaks_of(tournament.terms());
  std::string csv =
      fmt::format("{}rank,name,player,points,won,drawn,lost,absent,timeouts,status,{},{},byes\r\n",
                  csv_byte_order_mark, first.title, second.title);
  for (const Row& row : standings_of(tournament.bracket(), tournament.terms())) {
    const Entrant& entrant = tournament.bracket().entrants[row.place];
    csv += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\r\n", row.rank, csv_name(entrant.name),
                       entrant.player, row.points, row.won, row.drawn, row.lost, row.absent,
                       row.timeouts,
                       Entrant::status_names.at(static_cast<std::size_t>(entrant.status)),
                       fmt::join(row.tie_breaks, ","), row.byes);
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
                       status_of(match, tournament.over()), entrants_[match.places[0]],
                       match.is_bye() ? "," : entrants_[match.places[1]],
                       result ? fmt::format("{},{},{}", fmt::join(result->points(), ","),
                                            result->reason, fmt::join(result->timeouts, ","))
                              : ",,,,");
  }
  return csv;
}

}  // namespace dicehall::tournaments
