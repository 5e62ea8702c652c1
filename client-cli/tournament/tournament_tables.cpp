#include "client-cli/tournament/tournament_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/tournament/tournament_text.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string marked_name(const TournamentView& view, const TournamentView::Entrant& entrant) {
  const double byes = entrant.row["byes"].real();
  return entrant.name + (entrant.player == view.player ? " (you)" : "") +
         (byes == 0 ? "" : " (" + counted(byes, "bye") + ")") +
         (entrant.is_in() ? "" : " (" + entrant.status + ")");
}

Listing entrants_listing(const TournamentView& view) {
  Listing listing{view.standings.empty() ? "Nobody has entered." : "Who is in:"};
  for (const auto& entrant : view.standings) {
    listing.rows.push_back(
        fmt::format("{:>4}. {}{}", listing.rows.size() + 1, marked_name(view, entrant),
                    entrant.row["bot"].boolean() && !entrant.row.find("strategy") ? " (bot)" : ""));
  }
  return listing;
}

std::string tie_breaks_text(const TournamentView& view) {
  std::string text;
  for (int number = 0; const JsonValue& rule : view.report["tie_breaks"].items())
    text += printable(fmt::format("Tie {}, {}: {}", ++number, rule["title"].text(),
                                  rule["description"].text())) +
            "\n";
  return text;
}

}  // namespace

std::string Listing::text(std::size_t count) const {
  std::string lines = heading + "\n";
  for (std::size_t i = 0; i < std::min(count, rows.size()); ++i) lines += rows[i] + "\n";
  return lines + notes;
}

Listing standings_listing(const TournamentView& view) {
  if (view.is_open()) return entrants_listing(view);
  Listing listing{"rank points won drawn lost absent timeouts", {}, tie_breaks_text(view)};
  for (std::size_t i = 0; i < view.report["tie_breaks"].items().size(); ++i)
    listing.heading += fmt::format("  tie {}", i + 1);
  listing.heading += "  player";
  for (const auto& entrant : view.standings) {
    std::string row =
        fmt::format("{:>4} {:>6} {:>3} {:>5} {:>4} {:>6} {:>8}", entrant.count("rank"),
                    entrant.points(), entrant.count("won"), entrant.count("drawn"),
                    entrant.count("lost"), entrant.count("absent"), entrant.count("timeouts"));
    for (const JsonValue& value : entrant.row["tie_breaks"].items())
      row += fmt::format(" {:>6}", value.real());
    listing.rows.push_back(row + "  " + marked_name(view, entrant));
  }
  return listing;
}

Listing brief_standings_listing(const TournamentView& view) {
  Listing listing{"rank  points   won  drawn  lost  absent  player",
                  {},
                  view.is_over() ? tie_breaks_text(view) : ""};
  for (const auto& entrant : view.standings) {
    const double timeouts = entrant.row["timeouts"].real();
    listing.rows.push_back(
        fmt::format("{:>4}  {:>6}  {:>4}  {:>5}  {:>4}  {:>6}  {}{}", entrant.count("rank"),
                    entrant.points(), entrant.count("won"), entrant.count("drawn"),
                    entrant.count("lost"), entrant.count("absent"), marked_name(view, entrant),
                    timeouts == 0 ? "" : " (" + counted(timeouts, "timeout") + ")"));
  }
  return listing;
}

Listing cross_table_listing(const TournamentView& view, std::size_t first) {
  constexpr std::size_t name_columns = 16;
  Listing listing{fmt::format("{:>3}  {:<{}}", "", "player", name_columns),
                  {},
                  "Each row has the points that its player took from the others.\n"};
  for (std::size_t i = first; i < view.standings.size(); ++i)
    listing.heading += fmt::format("{:>5}", i + 1);
  for (const auto& entrant : view.standings) {
    const std::size_t place = listing.rows.size();
    std::string row = fmt::format("{0:>3}  {1:<{2}.{2}}", place + 1, entrant.name, name_columns);
    const auto against = entrant.row.find("against");
    const auto cells = against ? against->items() : std::vector<JsonValue>{};
    for (std::size_t i = first; i < cells.size(); ++i)
      row += cells[i].is_null() ? fmt::format("{:>5}", i == place ? "x" : ".")
                                : fmt::format("{:>5}", cells[i].real());
    listing.rows.push_back(row);
  }
  return listing;
}

Listing playing_listing(const TournamentView& view) {
  Listing listing{view.playing.empty() ? "No game is being played." : "round  table      players"};
  for (const auto& game : view.playing) {
    listing.rows.push_back(fmt::format("{:>5}  {}  {} against {}", game.round, game.table,
                                       view.name_of(game.players[0]),
                                       view.name_of(game.players[1])));
  }
  return listing;
}

Listing games_listing(const TournamentView& view, const std::string& player) {
  if (view.games.empty()) return {view.name_of(player) + " has no games."};
  Listing listing{"round  table      games of " + view.name_of(player)};
  for (const auto& game : view.games) {
    const std::string& opponent = game.opponent_of(player);
    listing.rows.push_back(
        fmt::format("{:>5}  {:<9}  {}: {}", game.round, game.table,
                    opponent.empty() ? "a bye" : "against " + view.name_of(opponent),
                    result_text(game, player)));
  }
  return listing;
}

}  // namespace dicehall::client
