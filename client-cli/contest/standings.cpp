#include "client-cli/contest/standings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/csv.hpp"

namespace dicehall::client {
namespace {

/// Best first, each with a rank that ties share.
std::vector<std::pair<std::size_t, Entrant>> ranked(std::vector<Entrant> entrants) {
  std::ranges::stable_sort(entrants, std::greater(), &Entrant::points);
  std::vector<std::pair<std::size_t, Entrant>> rows;
  for (const Entrant& entrant : entrants) {
    const bool ties = !rows.empty() && rows.back().second.points() == entrant.points();
    rows.emplace_back(ties ? rows.back().first : rows.size() + 1, entrant);
  }
  return rows;
}

}  // namespace

std::string standings_text(const std::vector<Entrant>& entrants, std::size_t count) {
  std::string text = "rank  points   won  drawn  lost  absent  player\n";
  for (const auto& [rank, entrant] : ranked(entrants)) {
    if (count-- == 0) break;
    text += fmt::format("{:>4}  {:>6}  {:>4}  {:>5}  {:>4}  {:>6}  {}\n", rank, entrant.points(),
                        entrant.won, entrant.drawn, entrant.lost, entrant.absent, entrant.name);
  }
  return text;
}

std::string standings_csv(const std::vector<Entrant>& entrants) {
  std::string csv = "rank,name,player,points,won,drawn,lost,absent\r\n";
  for (const auto& [rank, entrant] : ranked(entrants)) {
    csv += fmt::format("{},{},{},{},{},{},{},{}\r\n", rank, csv_cell(entrant.name),
                       csv_cell(entrant.player), entrant.points(), entrant.won, entrant.drawn,
                       entrant.lost, entrant.absent);
  }
  return csv;
}

}  // namespace dicehall::client
