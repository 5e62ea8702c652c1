#include "tools/arena/arena.hpp"

#include <random>

#include "server/games/registry.hpp"
#include "tests/support/support.hpp"

namespace dicehall {
namespace {

TEST(Arena, GivesTheSameResultOnAnyNumberOfThreads) {
  const auto ranking = [](unsigned threads) {
    return run_arena(
               {.strategies = {"simple", "random", "never"}, .games = 501, .threads = threads})
        .csv();
  };
  EXPECT_EQ(ranking(1), ranking(3));
}

TEST(Arena, RanksByScoreAndWhatIsGivenAwayAgrees) {
  const ArenaResults results =
      run_arena({.strategies = {"simple", "perfect", "spoiler"}, .games = 1001});
  const auto& ranking = results.ranking;
  ASSERT_EQ(ranking.size(), 3U);
  EXPECT_EQ(ranking[2].name, "simple");
  EXPECT_EQ(ranking[0].points.value() + ranking[1].points.value() + ranking[2].points.value(),
            3003);
  EXPECT_LT(ranking[2].points.interval_of_share().second,
            ranking[1].points.interval_of_share().first);
  for (const Placing& placing : ranking) {
    EXPECT_EQ(placing.given_away.interval().first > 1e-9, placing.name != "perfect")
        << placing.name;
  }
}

TEST(Arena, SwappedSeatsWithTheSameDiceTakeTheLuckOutOfAMirrorMatch) {
  const WinRate mirror =
      run_arena({.game = &built_in_game("pig"), .strategies = {"hold20", "hold20"}, .games = 200})
          .win_rates.pairs.at(0);
  EXPECT_EQ(mirror.wins, 100);
  EXPECT_NEAR(mirror.interval().first, 0.481, 0.001);  // For independent games, 0.431.
}

TEST(Arena, AShortCutThroughAGameEndsWhereTheLongWayDoes) {
  for (const GameType& type : compiled_games()) {
    const auto game = type.create(json("{}"), 2);
    if (game->missing_for_an_end()) continue;
    const Terms quick{type, json("{}"),
                      game->is_solvable() ? game->puzzle().solve(false) : nullptr};
    const Terms slow{type, quick.options, quick.solution, true};
    const std::array<std::string_view, 2> lineup{type.strategies.front().strategy,
                                                 type.strategies.back().strategy};
    for (int seed = 0; seed < 10; ++seed) {
      const PlayedOut one = Umpire(quick, {}).play(lineup, seed).result;
      const PlayedOut other = Umpire(slow, {}).play(lineup, seed).result;
      EXPECT_EQ(one.winners, other.winners);
      EXPECT_EQ(one.given_away[0].chance, other.given_away[0].chance);
      EXPECT_EQ(one.given_away[1].decisions, other.given_away[1].decisions);
    }
  }
}

/// The share of 2,000 samples of 100 pairs whose interval holds the true rate. With the chance
/// `tied`, the second game of a pair is decided by the first's dice.
double coverage(double rate, double tied, bool is_mirrored) {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  const auto draw = [&] { return static_cast<double>(random() >> 11U) * 0x1p-53; };
  int held = 0;
  for (int samples = 0; samples < 2000; ++samples) {
    Sample sample;
    for (int pair = 0; pair < 100; ++pair) {
      const double first = draw();
      const double second = draw() >= tied ? draw() : is_mirrored ? 1 - first : first;
      sample.add((first < rate ? 1 : 0) + (second < rate ? 1 : 0), 2);
    }
    const auto [low, high] = sample.interval_of_share();
    held += low <= rate && rate <= high ? 1 : 0;
  }
  return held / 2000.0;
}

TEST(Sample, ItsIntervalHoldsHoweverTheGamesOfAPairAreTied) {
  for (const double rate : {0.05, 0.26, 0.5}) {
    for (const double tied : {0.0, 0.7}) {
      EXPECT_NEAR(coverage(rate, tied, false), 0.965, 0.03) << rate << " " << tied;
      EXPECT_NEAR(coverage(rate, tied, true), 0.965, 0.03) << rate << " " << tied;
    }
  }
}

TEST(WinRate, ItsIntervalIsWilsons) {
  const auto [low, high] = WinRate{.games = 10, .wins = 8}.interval();
  EXPECT_NEAR(low, 0.4902, 1e-4);
  EXPECT_NEAR(high, 0.9433, 1e-4);
}

}  // namespace
}  // namespace dicehall
