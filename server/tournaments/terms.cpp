#include "server/tournaments/terms.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "server/games/guarded_game.hpp"
#include "server/games/registry.hpp"

namespace dicehall::tournaments {
namespace {

void require(bool holds, const std::string& fault) {
  if (!holds) throw Refusal(ErrorCode::bad_request, fault);
}

}  // namespace

Terms::Terms(message::TournamentTerms given, const GameType& its_game, int version)
    : TournamentTerms(std::move(given)), type(&its_game), rules_version(version) {
  require(type->min_seats <= 2 && type->max_seats >= 2, "`game` is not a game for two");
  const GuardedGame trial(*type, options, 2, type->version);
  const auto option = trial.ask(&Game::missing_for_an_end);
  if (const std::string* fault = trial.fault()) require(false, "`game` has an error: " + *fault);
  if (option) {
    throw Refusal(
        ErrorCode::bad_request,
        fmt::format("`options.{}` is needed, or no game of {} would end", *option, type->title));
  }
  game = type->name;
  options = JsonValue::parse(trial.options());
  require(!rounds || is_swiss(), "`rounds` is only for the Swiss system");
  require(house.size() <= 1 || !type->drop_in,
          "`house` can have only one bot in this game, where the house waits for a player");
  for (const std::string& strategy : house) require_strategy(*type, strategy, 2, "house");
  const Count least = house.empty() ? 2 : 1;
  const auto most = static_cast<Count>(capacity() - house.size());
  require(!starts_with || (starts_with >= least && starts_with <= most),
          fmt::format("`starts_with` must be a whole number from {} to {}", least, most));
}

Terms::Terms(const request::CreateTournament& asked, const GameType& its_game,
             message::Person asker, TurnSeconds usual_turn_time)
    : Terms({.name = asked.name,
             .organiser = std::move(asker),
             .game = asked.game,
             .options = asked.options.value_or(JsonValue::parse("{}")),
             .turn_seconds = asked.turn_seconds.value_or(usual_turn_time),
             .wait_seconds = asked.wait_seconds,
             .games_per_pair = asked.games_per_pair,
             .system = asked.system.value_or(PairingSystem::round_robin),
             .rounds = asked.rounds,
             .house = {asked.house.begin(), asked.house.end()},
             .starts_with = asked.starts_with},
            its_game, newest_rules) {}

std::size_t Terms::rounds_for(std::size_t entrants) const {
  if (entrants < 2) return 0;
  const std::size_t to_meet_all = entrants - 1 + entrants % 2;
  // Enough to leave only one who has won every round.
  const auto usual = static_cast<std::size_t>(std::bit_width(entrants - 1));
  return is_swiss() ? std::min(rounds ? static_cast<std::size_t>(*rounds) : usual, to_meet_all)
                    : to_meet_all;
}

std::size_t Terms::games_per_round(std::size_t entrants) const {
  return games_per_pair * ((entrants + (is_swiss() ? 1 : 0)) / 2);
}

std::size_t Terms::capacity() const {
  std::size_t entrants = max_entrants;
  while (rounds_for(entrants) * games_per_round(entrants) > max_games) --entrants;
  return entrants;
}

}  // namespace dicehall::tournaments
