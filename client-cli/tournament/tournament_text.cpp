#include "client-cli/tournament/tournament_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/session/server_catalog.hpp"
#include "client-cli/table/overview.hpp"
#include "client-cli/table/parameter.hpp"
#include "common/text/count_of.hpp"

namespace dicehall::client {
namespace {

/// With the simple options that are not the usual ones.
std::string game_and_options(const TournamentView& view, const Catalog& catalog) {
  if (catalog.find(view.game) == nullptr) return view.game;  // A script that has been taken away.
  const GameDescription& game = *catalog.find(view.game);
  std::vector<std::string> changed;
  for (const Parameter& option : options_of(game)) {
    const auto value = view.options.find(option.name);
    if (value && !value->is_object() && value != option.usual)
      changed.push_back(option.title + ": " + value_text(*value));
  }
  return changed.empty() ? game.title
                         : fmt::format("{} ({})", game.title, fmt::join(changed, ", "));
}

std::string final_result_text(const TournamentView& view) {
  if (view.reason == Ending::abandoned)
    return "The tournament was called off, since it stood still for too long.";
  if (view.reason != Ending::finished) return "The tournament was called off.";
  std::vector<std::string> winners;
  for (const auto& entrant : view.standings) {
    if (entrant.rank == 1) winners.push_back(view.name_of(entrant.player));
  }
  return fmt::format("The tournament is over: {} {}.", fmt::join(winners, " and "),
                     winners.size() == 1 ? "has won" : "share first place");
}

std::string_view way_out_text(const TournamentView::Entrant& entrant) {
  if (entrant.status == EntrantStatus::absent) return "for missing three games in a row";
  return entrant.status == EntrantStatus::removed ? "removed by the organiser" : "having withdrawn";
}

void add_comings_and_goings(std::vector<std::string>& news, const TournamentView& before,
                            const TournamentView& now) {
  std::size_t count = before.standings.size();
  for (const auto& earlier : before.standings) {
    const auto* entrant = now.entrant(earlier.player);
    if (entrant == nullptr) {
      --count;
      news.push_back(earlier.player == now.viewer ? "You are no longer in the tournament."
                                                  : before.name_of(earlier.player) + " is out.");
    } else if (earlier.status == EntrantStatus::in && entrant->status != EntrantStatus::in) {
      news.push_back(
          fmt::format("{} is out, {}.", now.name_of(entrant->player), way_out_text(*entrant)));
    } else if (earlier.status != EntrantStatus::in && entrant->status == EntrantStatus::in) {
      news.push_back("The organiser has taken " + now.name_of(entrant->player) + " back.");
    }
  }
  for (const auto& entrant : now.standings) {
    if (before.entrant(entrant.player) == nullptr)
      news.push_back(fmt::format("{:>4}. {}", ++count, now.name_of(entrant.player)));
  }
}

}  // namespace

std::string terms_text(const TournamentView& view, const Catalog& catalog) {
  const std::int64_t turn = view.turn_seconds;
  const std::int64_t wait = view.wait_seconds;
  const std::string system = view.system != PairingSystem::swiss ? "Round robin"
                             : view.rounds ? count_of(*view.rounds, "Swiss round")
                                           : "Swiss rounds";
  return fmt::format("{} of {}, {} a pair, organised by {}. {}, and {} to come to each game.",
                     system, game_and_options(view, catalog), count_of(view.games_per_pair, "game"),
                     view.organiser.name, turn == 0 ? "No clock" : fmt::format("{} s a move", turn),
                     wait == 0 ? "any time" : fmt::format("{} s", wait));
}

std::string progress_text(const TournamentView& view) {
  if (view.is_over()) return final_result_text(view);
  if (view.is_open()) {
    return fmt::format("Open for entries, with {} so far. {}", view.standings.size(),
                       view.starts_with
                           ? "It starts with " + count_of(*view.starts_with, "player") + "."
                           : "The organiser starts it.");
  }
  return fmt::format(
      "{}: {} of {} games played.",
      view.round ? fmt::format("Round {} of {}", *view.round, view.rounds_in_all) : "Under way",
      view.games_finished, view.games_in_all);
}

std::string rank_text(const TournamentView& view) {
  const auto* me = view.me();
  if (me == nullptr || view.games_finished == 0) return "";
  return fmt::format("You are ranked {} of {}, with {}.", me->rank, view.standings.size(),
                     count_of(me->points, "point"));
}

std::string prospects_text(const TournamentView& view) {
  const auto* me = view.me();
  if (view.is_over()) return "";
  if (me == nullptr) return view.is_open() ? "You have not entered." : "Entries are closed.";
  if (!view.am_in())
    return fmt::format(
        "You are out, {}.{}", way_out_text(*me),
        me->status == EntrantStatus::absent ? " The organiser can take you back." : "");
  if (view.is_open()) return "You are in, and will be taken to each of your games.";
  if (const auto* game = view.game_under_way())
    return fmt::format("Your game against {} is on.", view.opponent_in(*game, view.viewer));
  const auto next =
      std::ranges::find(view.games, MatchStatus::waiting, &TournamentView::Game::status);
  if (next != view.games.end() && view.system == PairingSystem::round_robin)
    return "You are taken to each of your games, once both players are free.";
  if (next != view.games.end())
    return fmt::format("Next you play {}, once you are both free.",
                       view.opponent_in(*next, view.viewer));
  return view.round && *view.round < view.rounds_in_all
             ? "Your next opponent is drawn when this round is done."
             : "You have played all your games.";
}

std::string missed_text(const TournamentView& view) {
  const auto* me = view.me();
  if (!view.am_in() || view.is_over() || me->missed == 0) return "";
  return fmt::format("You missed your last {}. {} in a row puts you out of the tournament.",
                     me->missed == 1 ? "game, and lost it" : "two games, and lost them",
                     me->missed + 1 == max_games_missed ? "Missing a third" : "Missing three");
}

std::string result_text(const TournamentView::Game& game, const std::string& player) {
  if (game.status != MatchStatus::over || !game.points) return std::string(to_string(game.status));
  const std::size_t seat = game.players[0] == player ? 0 : 1;
  const double own = game.points->at(seat);
  const double other = game.points->at(1 - seat);
  const Count timeouts = game.timeouts ? game.timeouts->at(seat) : 0;
  return fmt::format("{}{}{}",
                     own > other   ? "won"
                     : own < other ? "lost"
                     : own == 0    ? "both lost"
                                   : "drawn",
                     manner_text(from_string<Ending>(game.reason.value_or(""))),
                     timeouts == 0 ? "" : ", " + count_of(timeouts, "timeout"));
}

std::vector<std::string> news_between(const TournamentView& before, const TournamentView& now) {
  std::vector<std::string> news;
  add_comings_and_goings(news, before, now);
  if (before.is_open() && (now.status == Status::playing || now.games_finished != 0))
    news.emplace_back("The tournament has started.");
  for (const auto& game : now.games) {
    const auto earlier = std::ranges::find(before.games, game.game, &TournamentView::Game::game);
    if (game.status != MatchStatus::over ||
        (earlier != before.games.end() && earlier->status == MatchStatus::over))
      continue;
    const std::string opponent = now.opponent_in(game, now.viewer);
    news.push_back(
        opponent.empty()
            ? fmt::format("Round {}: you have a bye, which wins.", game.round)
            : fmt::format("{} {}: {}.",
                          now.round ? fmt::format("Round {}, against", game.round) : "Against",
                          opponent, result_text(game, now.viewer)));
  }
  return news;
}

}  // namespace dicehall::client
