#include "client-cli/tournament/tournament_tables.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/tournament/tournament_text.hpp"
#include "common/text/appearance.hpp"
#include "common/text/count_of.hpp"

namespace dicehall::client {
namespace {

std::string marked_name(const TournamentView& view, const TournamentView::Entrant& entrant) {
  return view.name_of(entrant.player) + (entrant.player == view.viewer ? " (you)" : "") +
         (entrant.byes == 0 ? "" : " (" + count_of(entrant.byes, "bye") + ")") +
         (entrant.status == EntrantStatus::in ? ""
                                              : fmt::format(" ({})", to_string(entrant.status)));
}

std::string table_text(const TournamentView::Game& game) {
  return game.table ? game.table->to_string() : "";
}

/// A round robin plays its rounds in no order, and so has no such column.
std::string round_cell(const TournamentView& view, const auto& round) {
  return view.system == PairingSystem::swiss ? fmt::format("{:>5}  ", round) : "";
}

Listing entrants_listing(const TournamentView& view) {
  Listing listing{view.standings.empty() ? "Nobody has entered." : "Who is in:"};
  for (const auto& entrant : view.standings) {
    listing.rows.push_back(
        {fmt::format("{:>4}. {}{}", listing.rows.size() + 1, marked_name(view, entrant),
                     entrant.bot && !entrant.is_house() ? " (bot)" : ""),
         entrant.player});
  }
  return listing;
}

std::string tie_breaks_text(const TournamentView& view) {
  std::string text;
  for (int number = 0; const message::TieBreak& rule : view.tie_breaks)
    text += fmt::format("Tie {}, {}: {}\n", ++number, rule.title, rule.description);
  return text;
}

}  // namespace

std::string Listing::text(std::size_t count) const {
  std::string lines = heading + "\n";
  for (std::size_t i = 0; i < std::min(count, rows.size()); ++i) lines += rows[i].text + "\n";
  return lines + notes;
}

Listing standings_listing(const TournamentView& view, Detail detail) {
  if (view.is_open()) return entrants_listing(view);
  const bool is_full = detail == Detail::full;
  // The heading goes through the same columns as the rows.
  const auto columns = [&](const auto&... cells) {
    return fmt::format(fmt::runtime(is_full ? "{:>4} {:>6} {:>3} {:>5} {:>4} {:>6} {:>8}"
                                            : "{:>4}  {:>6}  {:>4}  {:>5}  {:>4}  {:>6}"),
                       cells...);
  };
  Listing listing{columns("rank", "points", "won", "drawn", "lost", "absent", "timeouts")};
  for (std::size_t i = 0; is_full && i < view.tie_breaks.size(); ++i)
    listing.heading += fmt::format("  tie {}", i + 1);
  listing.heading += "  player";
  if (is_full || view.is_over()) listing.notes = tie_breaks_text(view);
  for (const auto& one : view.standings) {
    std::string row =
        columns(one.rank, one.points, one.won, one.drawn, one.lost, one.absent, one.timeouts);
    if (is_full) row += fmt::format(" {:>6}", fmt::join(one.tie_breaks, " "));
    row += "  " + marked_name(view, one);
    if (!is_full && one.timeouts != 0) row += " (" + count_of(one.timeouts, "timeout") + ")";
    listing.rows.push_back({row, one.player});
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
    std::string row =
        fmt::format("{:>3}  {}", place + 1, in_columns(view.name_of(entrant.player), name_columns));
    const auto& cells = entrant.against;
    for (std::size_t i = first; i < cells.size(); ++i)
      row +=
          cells[i] ? fmt::format("{:>5}", *cells[i]) : fmt::format("{:>5}", i == place ? "x" : ".");
    listing.rows.push_back({row, entrant.player});
  }
  return listing;
}

Listing playing_listing(const TournamentView& view) {
  Listing listing{view.playing.empty() ? "No game is being played."
                                       : round_cell(view, "round") + "table      players"};
  for (const auto& game : view.playing) {
    listing.rows.push_back(
        {.text = fmt::format("{}{}  {} against {}", round_cell(view, game.round), table_text(game),
                             view.name_of(game.players[0].value_or("")),
                             view.name_of(game.players[1].value_or(""))),
         .table = game.table});
  }
  return listing;
}

Listing games_listing(const TournamentView& view, const std::string& player) {
  if (view.games.empty()) return {view.name_of(player) + " has no games."};
  Listing listing{round_cell(view, "round") + "table      games of " + view.name_of(player)};
  for (const auto& game : view.games) {
    const std::string opponent = view.opponent_in(game, player);
    listing.rows.push_back(
        {.text = fmt::format("{}{:<9}  {}: {}", round_cell(view, game.round), table_text(game),
                             opponent.empty() ? "a bye" : "against " + opponent,
                             result_text(game, player)),
         .table = game.table});
  }
  return listing;
}

}  // namespace dicehall::client
