#include "tools/arena/arena.hpp"

#include <random>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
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

TEST(Arena, EveryPartyThatFillsATablePlaysInEverySeat) {
  const auto play = [](unsigned threads) {
    return run_arena({.game = &built_in_game("pig"),
                      .seats = 3,
                      .strategies = {"hold20", "hold20", "hold20", "random"},
                      .games = 60,
                      .threads = threads});
  };
  const ArenaResults results = play(1);
  EXPECT_EQ(results.csv(), play(3).csv());
  EXPECT_EQ(results.games, 4 * 60);
  EXPECT_EQ(results.ranking.back().name, "random");
  for (const Placing& placing : results.ranking) EXPECT_EQ(placing.points.weight(), 3 * 60);
}

TEST(Arena, NobodyAlwaysFollowsTheSameOpponent) {
  const std::filesystem::path folder = testing::TempDir() + "dicehall-" + to_hex(random_bytes());
  run_arena({.game = &built_in_game("pig"),
             .seats = 3,
             .strategies = {"hold20", "hold25", "random"},
             .games = 60,
             .save_folder = folder,
             .games_to_save = {.ranges = {{1, 60}}}});
  std::set<std::string> orders;
  for (const auto& log : std::filesystem::directory_iterator(folder))
    orders.insert(JsonValue::parse(lines_of(read_file(log, 1)).at(0))["seats"].dump());
  std::filesystem::remove_all(folder);
  EXPECT_EQ(orders.size(), 6U);
}

TEST(Arena, TheLastStrategyTakesTheSeatsLeftOver) {
  const auto ranking =
      run_arena({.seats = 4, .strategies = {"simple", "simple"}, .games = 40}).ranking;
  EXPECT_EQ(ranking.at(0).points.weight() + ranking.at(1).points.weight(), 160);
  EXPECT_EQ(ranking.at(0).points.weight(), 40);
  for (const Placing& placing : ranking) EXPECT_EQ(placing.points.ratio(), 0.25);
  EXPECT_DOUBLE_EQ(ranking.at(1).best_share, 1.0 / 3);
}

TEST(Arena, AloneAtATableTheMeanScoreRanks) {
  const auto ranking = run_arena({.game = &built_in_game("yacht"),
                                  .seats = 1,
                                  .strategies = {"random", "skipper"},
                                  .games = 10})
                           .ranking;
  EXPECT_EQ(ranking.at(0).name, "skipper");
  EXPECT_GT(ranking[0].scores.ratio() - ranking[0].scores.margin().value(),
            ranking[1].scores.ratio() + ranking[1].scores.margin().value());
}

TEST(Sample, TheMarginOfAMeanIsItsStandardErrorTimesT) {
  Sample scores;
  scores.add(100, 1);
  EXPECT_FALSE(scores.margin());
  for (const double score : {200, 300}) scores.add(score, 1);
  EXPECT_NEAR(scores.margin().value(), 4.3027 * 100 / std::sqrt(3), 0.01);
}

TEST(Arena, AShortCutThroughAGameEndsWhereTheLongWayDoes) {
  for (const GameType& type : compiled_games()) {
    const auto game = type.create(json("{}"), 2);
    if (game->missing_for_an_end()) continue;
    const Terms quick{type, json("{}"), 2,
                      game->is_solvable() ? game->puzzle().solve(false) : nullptr};
    const Terms slow{type, quick.options, 2, quick.solution, true};
    const decltype(Bout::lineup) lineup{type.strategies.front().strategy,
                                        type.strategies.back().strategy};
    for (int seed = 0; seed < 10; ++seed) {
      Bout one{lineup, 1, seed};
      Bout other = one;
      Umpire(quick, {}).play(one);
      Umpire(slow, {}).play(other);
      EXPECT_EQ(one.outcome.winners, other.outcome.winners);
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
