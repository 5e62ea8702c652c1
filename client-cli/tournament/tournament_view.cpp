#include "client-cli/tournament/tournament_view.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/complaint.hpp"
#include "common/files/text_file.hpp"
#include "common/text/appearance.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

TournamentView::TournamentView(const message::Tournament& report, PlayerId player)
    : Tournament(report), viewer(std::move(player)), code(table.to_string()) {
  std::map<std::string, int> looks;
  for (const Entrant& one : standings) ++looks[look_of(one.name)];
  for (const Entrant& one : standings) {
    // A name with a # could pass for another's with its tag.
    const std::string look = look_of(one.name);
    const bool is_mistakable = looks[look] > 1 || look.find('#') != std::string::npos;
    names_[one.player] = is_mistakable ? one.name + " " + Bystander{one.player}.tag() : one.name;
  }
}

const TournamentView::Entrant* TournamentView::entrant(const PlayerId& player) const {
  const auto found = std::ranges::find(standings, player, &Entrant::player);
  return found == standings.end() ? nullptr : &*found;
}

const TournamentView::Game* TournamentView::game_under_way() const {
  const auto found = std::ranges::find_if(
      games, [](const Game& one) { return one.status == MatchStatus::playing && one.table; });
  return found == games.end() ? nullptr : &*found;
}

std::string TournamentView::name_of(const PlayerId& player) const {
  return names_.contains(player) ? names_.at(player) : player;
}

std::string TournamentView::opponent_in(const Game& match, const PlayerId& player) const {
  return name_of(match.players.at(match.players[0] == player ? 1 : 0).value_or(""));
}

PlayerId TournamentView::entrant_called(const std::string& typed) const {
  std::vector<std::string> names;
  PlayerId meant;
  for (const Entrant& one : standings) {
    if (one.player == typed || name_of(one.player) == typed) return one.player;
    if (ascii_lowercase(one.name) != ascii_lowercase(typed)) continue;
    names.push_back(name_of(one.player));
    meant = one.player;
  }
  if (names.empty()) throw BadInput(fmt::format("No entrant is called {}.", in_quotes(typed)));
  if (names.size() > 1) throw BadInput(fmt::format("Which one: {}?", fmt::join(names, " or ")));
  return meant;
}

}  // namespace dicehall::client
