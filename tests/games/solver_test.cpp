#include "server/games/slop/solver.hpp"

#include <cmath>
#include <random>

#include "kit/reports/win_rates.hpp"
#include "server/dice/practice_dice.hpp"
#include "server/shelf/shelf.hpp"
#include "tests/support/slop_rules.hpp"

namespace dicehall::slop {
namespace {

/// Seat 0's results. The seed is fixed, so a test cannot fail by chance.
WinRate simulate_games(const std::string& first, const std::string& second,
                       const std::string& options) {
  const auto games = number_from_environment("DICEHALL_SOLVER_GAMES", SANITIZED ? 1000 : 50'000);
  const auto game = built_in_game("slop").create(json(options), 2);
  const auto solution = game->puzzle().solve(false);
  const std::array<std::string_view, 2> lineup{first, second};
  // One long run of Java's generator would repeat its odds and evens.
  std::mt19937 seeds(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  WinRate rate{first, second, games};
  for (std::int64_t played = 0; played < games; ++played) {
    PracticeDice dice({.seed = seeds()});
    const auto winners = game->play_out(lineup, solution.get(), dice).value().winners;
    rate.wins += winners == std::vector{Seat{0}} ? 1 : 0;
  }
  return rate;
}

void expect_agreement(const WinRate& simulated, double chance) {
  const double standard_error =
      std::sqrt(chance * (1 - chance) / static_cast<double>(simulated.games));
  EXPECT_NEAR(simulated.rate(), chance, 4 * standard_error)
      << simulated.player << "-" << simulated.opponent;
  std::cout << simulated.player << "-" << simulated.opponent << ": " << simulated.rate() << " for "
            << chance << "\n";
}

TEST(Solver, GivesTheExpectedChanceInEveryRecordedPosition) {
  for (const JsonValue& expected : JsonValue::parse(read_case("solved.json")).items()) {
    const Solved solved(Rules{.dice = expected["dice"].integer<int>()});
    EXPECT_TRUE(solved.is_exact());
    for (const JsonValue& position : expected["positions"].items()) {
      const State state{.turn = Seat{1},
                        .positions = {Square{position["other"].integer<int>()},
                                      Square{position["to_roll"].integer<int>()}},
                        .reversed = position["reversed"].boolean()};
      EXPECT_NEAR(solved.chances(state)[1], position["wins"].real(), 6e-6) << position.dump();
    }
  }
}

TEST(Solver, AgreesWithSimulatedGames) {
  expect_agreement(simulate_games("perfect", "perfect", "{}"),
                   Solved(Rules{}).opening_chances()[0]);
}

TEST(Solver, AgreesWithSimulatedGamesUnderOtherRules) {
  const std::string options = "{'toggle':false,'finish':'exact','board':{'ladders':[[2,97]]}}";
  expect_agreement(simulate_games("perfect", "never", options),
                   Solved(rules_with(options)).opening_chances()[0]);
}

TEST(Solver, StrategiesWinAsOftenAsExpected) {
  const JsonValue one_die = JsonValue::parse(read_case("solved.json")).items().at(0);
  for (const auto& [pair, chance] : one_die["seat_0_wins"].members()) {
    const std::size_t dash = pair.find('-');
    expect_agreement(
        simulate_games(std::string(pair.substr(0, dash)), std::string(pair.substr(dash + 1)), "{}"),
        chance.real());
  }
}

TEST(Solver, CopesWithABoardThatNobodyCanCross) {
  const Solved solved(
      rules_with("{'toggle':false,'shield':false,'board':{'snakes':[[91,1],["
                 "92,1],[93,1],[94,1],[95,1],[96,1]]}}"));
  EXPECT_THAT(solved.opening_chances(), ElementsAre(0, 0));
  EXPECT_NEAR(solved.chances(State{.positions = {Square{99}, Square{5}}})[0], 1, 1e-9);
}

}  // namespace
}  // namespace dicehall::slop
