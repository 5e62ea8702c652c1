#include "client-cli/tournament/my_tournaments.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {
namespace {

std::string tournament_label(const TournamentView& view) {
  const std::string progress =
      view.is_open() ? fmt::format("{} entered", view.standings.size())
                     : fmt::format("{} of {} games played", view.games_finished, view.games_in_all);
  return fmt::format("{}  {:<10}  {}, {}", view.code,
                     view.is_mine_to_run() ? "organiser" : "entered", view.name, progress);
}

}  // namespace

void MyTournaments::refresh() {
  channel_.ask<message::Mine>(request::Mine{}, [this](const message::Mine& mine) {
    held_ = mine.held;
    const auto& codes = mine.tournaments;
    std::erase_if(labels_,
                  [&](const auto& one) { return std::ranges::count(codes, one.first) == 0; });
    const auto take = [this](const message::Tournament& report) {
      labels_[report.table] = tournament_label({report, session_.player()});
    };
    for (const TableId code : codes)
      channel_.ask<message::Tournament>(request::Tournament{{code}}, take);
  });
}

}  // namespace dicehall::client
