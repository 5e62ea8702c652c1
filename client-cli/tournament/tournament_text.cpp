#include "client-cli/tournament/tournament_text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/parameter.hpp"
#include "client-cli/table/table_request.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// With the simple options that are not the usual ones.
std::string game_and_options(const TournamentView& view, const Catalog& catalog) {
  const GameDescription& game = game_named(catalog, printable(view.report["game"].text()));
  std::vector<std::string> changed;
  for (const Parameter& option : options_of(game)) {
    const auto value = view.report["options"].find(option.name);
    if (value && !value->is_object() && value != option.usual)
      changed.push_back(option.title + ": " + value_text(*value));
  }
  return changed.empty() ? game.title
                         : fmt::format("{} ({})", game.title, fmt::join(changed, ", "));
}

std::string final_result_text(const TournamentView& view) {
  const std::string& reason = view.report["reason"].text();
  if (reason == "abandoned")
    return "The tournament was called off, since it stood still for too long.";
  if (reason != "finished") return "The tournament was called off.";
  std::vector<std::string> winners;
  for (const auto& entrant : view.standings) {
    if (entrant.count("rank") == 1) winners.push_back(entrant.name);
  }
  return fmt::format("The tournament is over: {} {}.", fmt::join(winners, " and "),
                     winners.size() == 1 ? "has won" : "share first place");
}

std::string_view way_out_text(const TournamentView::Entrant& entrant) {
  if (entrant.status == "absent") return "for missing three games in a row";
  return entrant.status == "removed" ? "removed by the organiser" : "having withdrawn";
}

void add_comings_and_goings(std::vector<std::string>& news, const TournamentView& before,
                            const TournamentView& now) {
  std::size_t count = before.standings.size();
  for (const auto& earlier : before.standings) {
    const auto* entrant = now.entrant(earlier.player);
    if (entrant == nullptr) {
      --count;
      news.push_back(earlier.player == now.player ? "You are no longer in the tournament."
                                                  : earlier.name + " is out.");
    } else if (earlier.is_in() && !entrant->is_in()) {
      news.push_back(fmt::format("{} is out, {}.", entrant->name, way_out_text(*entrant)));
    }
  }
  for (const auto& entrant : now.standings) {
    if (before.entrant(entrant.player) == nullptr)
      news.push_back(fmt::format("{:>4}. {}", ++count, entrant.name));
  }
}

}  // namespace

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string terms_text(const TournamentView& view, const Catalog& catalog) {
  const std::int64_t turn = view.count("turn_seconds");
  const std::int64_t wait = view.count("wait_seconds");
  const auto rounds = view.report.find("rounds");
  const std::string system = view.report["system"].text() != "swiss" ? "Round robin"
                             : rounds ? counted(rounds->real(), "Swiss round")
                                      : "Swiss rounds";
  return fmt::format("{} of {}, {} a pair, organised by {}. {}, and {} to come to each game.",
                     system, game_and_options(view, catalog),
                     counted(view.report["games_per_pair"].real(), "game"),
                     printable(view.report["organiser"]["name"].text()),
                     turn == 0 ? "No clock" : fmt::format("{} s a move", turn),
                     wait == 0 ? "any time" : fmt::format("{} s", wait));
}

std::string progress_text(const TournamentView& view) {
  if (view.is_over()) return final_result_text(view);
  if (view.is_open()) {
    const auto enough = view.report.find("starts_with");
    return fmt::format("Open for entries, with {} so far. {}", view.standings.size(),
                       enough ? "It starts with " + counted(enough->real(), "player") + "."
                              : "The organiser starts it.");
  }
  const auto round = view.report.find("round");
  return fmt::format(
      "{}: {} of {} games played.",
      round ? fmt::format("Round {} of {}", round->integer(), view.count("rounds_in_all"))
            : "Under way",
      view.count("games_finished"), view.count("games_in_all"));
}

std::string rank_text(const TournamentView& view) {
  const auto* me = view.me();
  if (me == nullptr || view.count("games_finished") == 0) return "";
  return fmt::format("You are ranked {} of {}, with {}.", me->count("rank"), view.standings.size(),
                     counted(me->points(), "point"));
}

std::string prospects_text(const TournamentView& view) {
  const auto* me = view.me();
  if (view.is_over()) return "";
  if (me == nullptr) return view.is_open() ? "You have not entered." : "Entries are closed.";
  if (!me->is_in()) return fmt::format("You are out, {}.", way_out_text(*me));
  if (view.is_open()) return "You are in, and will be taken to each of your games.";
  if (const auto* game = view.game_under_way())
    return fmt::format("Your game against {} is on.", view.name_of(game->opponent_of(view.player)));
  const auto next = std::ranges::find(view.games, "waiting", &TournamentView::Game::status);
  if (next != view.games.end())
    return fmt::format("Next you play {}, once you are both free.",
                       view.name_of(next->opponent_of(view.player)));
  const auto round = view.report.find("round");
  return round && round->integer() < view.count("rounds_in_all")
             ? "Your next opponent is drawn when this round is done."
             : "You have played all your games.";
}

std::string result_text(const TournamentView::Game& game, const std::string& player) {
  if (game.status != "over") return game.status;
  const double own = game.points.at(game.seat_of(player));
  const double other = game.points.at(1 - game.seat_of(player));
  const std::int64_t timeouts = game.timeouts.at(game.seat_of(player));
  return fmt::format("{}{}{}",
                     own > other   ? "won"
                     : own < other ? "lost"
                     : own == 0    ? "both lost"
                                   : "drawn",
                     game.reason == "walkover"    ? " by walkover"
                     : game.reason == "forfeited" ? " by forfeit"
                     : game.reason == "timed_out" ? " on time"
                                                  : "",
                     timeouts == 0 ? "" : ", " + counted(static_cast<double>(timeouts), "timeout"));
}

std::vector<std::string> news_between(const TournamentView& before, const TournamentView& now) {
  std::vector<std::string> news;
  add_comings_and_goings(news, before, now);
  if (before.is_open() && (now.status == "playing" || now.count("games_finished") != 0))
    news.emplace_back("The tournament has started.");
  for (const auto& game : now.games) {
    const auto earlier =
        std::ranges::find(before.games, game.number, &TournamentView::Game::number);
    if (game.status != "over" || (earlier != before.games.end() && earlier->status == "over"))
      continue;
    const std::string& opponent = game.opponent_of(now.player);
    news.push_back(opponent.empty()
                       ? fmt::format("Round {}: you have a bye, which wins.", game.round)
                       : fmt::format("Round {}, against {}: {}.", game.round, now.name_of(opponent),
                                     result_text(game, now.player)));
  }
  return news;
}

std::string way_back_text(const ServerAddress& server, const std::string& code) {
  return "The tournament goes on without this command. Come back under the same name with:\n  " +
         tournament_command(server, code);
}

}  // namespace dicehall::client
