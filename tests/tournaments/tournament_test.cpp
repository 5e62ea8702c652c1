#include "server/tournaments/tournament.hpp"

#include <random>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/tournaments/report.hpp"
#include "server/tournaments/standings.hpp"
#include "tests/support/support.hpp"

namespace dicehall::tournaments {
namespace {

/// A tournament among the players "0", "1" and so on, with no hall.
class Held {
 public:
  Held(const std::string& terms, std::size_t entrants)
      : game_(Tournament::type().create(Tournament::options_of(Terms::read(
                                            json("{'name':'Cup'" + terms + "}"), {"o", "O"}, {})),
                                        0)) {
    for (std::size_t n = 0; n < entrants; ++n)
      get().apply(event::entered({std::to_string(n), "=P" + std::to_string(n)}, false));
  }

  Tournament& get() { return dynamic_cast<Tournament&>(*game_); }
  const std::vector<Match>& matches() { return get().bracket().matches; }
  int number_of(Place place) { return std::stoi(get().bracket().entrants[place].player); }

  /// `half_points_of_first` takes the players' numbers.
  void play_out(auto half_points_of_first) {
    if (!get().has_begun()) get().apply(event::begun("draw"));
    while (!get().over()) {
      const auto playable = get().playable_matches();
      ASSERT_THAT(playable, Not(IsEmpty()));
      for (const std::size_t match : playable) get().apply(event::paired(match, TableId{1}));
      for (const std::size_t match : playable) {
        const auto [first, second] = matches()[match].places;
        const int won = half_points_of_first(number_of(first), number_of(second));
        get().apply(event::scored(match, {{won, 2 - won}, "finished"}));
      }
    }
  }

  /// Such as "1:0 2:2", for each rank and player.
  std::string order() {
    std::vector<std::string> all;
    for (const Row& row : standings_of(get().bracket(), get().terms()))
      all.push_back(fmt::format("{}:{}", row.rank, number_of(row.place)));
    std::ranges::sort(all);
    return fmt::format("{}", fmt::join(all, " "));
  }

 private:
  std::unique_ptr<Game> game_;
};

int lower_wins(int first, int second) {
  return first < second ? 2 : 0;
}

TEST(RoundRobin, EachPairPlaysItsGamesWithTheSeatsAlternated) {
  for (std::size_t entrants = 2; entrants <= 9; ++entrants) {
    Held held(",'games_per_pair':3", entrants);
    held.play_out(lower_wins);
    std::map<std::array<Place, 2>, int> games;
    std::vector<int> first_seats_less_second(entrants);
    for (const Match& match : held.matches()) {
      ++games[match.places];
      ++first_seats_less_second[match.places[0]];
      --first_seats_less_second[match.places[1]];
    }
    EXPECT_EQ(games.size(), entrants * (entrants - 1));
    for (const auto& [pair, count] : games) EXPECT_EQ(count + (games[{pair[1], pair[0]}]), 3);
    for (const int lead : first_seats_less_second) EXPECT_LE(std::abs(lead), 1);
  }
}

TEST(RoundRobin, APlayerHasOneGameAtATime) {
  Held held("", 5);
  held.get().apply(event::begun("draw"));
  const auto playable = held.get().playable_matches();
  ASSERT_EQ(playable.size(), 2U);
  for (const std::size_t match : playable) held.get().apply(event::paired(match, TableId{1}));
  EXPECT_THAT(held.get().playable_matches(), IsEmpty());
}

TEST(RoundRobin, TiesAreBrokenHeadToHeadAndACircleSharesItsRank) {
  Held upset(",'games_per_pair':1", 4);
  upset.play_out([](int first, int second) {
    const std::set<std::pair<int, int>> wins{{1, 0}, {0, 2}, {0, 3}, {1, 2}, {3, 1}, {2, 3}};
    return wins.contains({first, second}) ? 2 : 0;
  });
  EXPECT_EQ(upset.order(), "1:1 2:0 3:2 4:3");
  Held circle(",'games_per_pair':1", 3);
  circle.play_out([](int first, int second) { return (first + 1) % 3 == second ? 2 : 0; });
  EXPECT_EQ(circle.order(), "1:0 1:1 1:2");
}

TEST(Swiss, NobodyMeetsTwiceOrHasTwoByesAndOneIsLeftUnbeaten) {
  for (const std::size_t entrants : {2, 3, 5, 8, 13, 30, 160}) {
    Held held(",'system':'swiss','games_per_pair':1", entrants);
    held.play_out(lower_wins);
    std::set<std::pair<Place, Place>> met;
    for (const Match& match : held.matches())
      EXPECT_TRUE(met.insert(std::minmax(match.places[0], match.places[1])).second) << entrants;
    const auto rows = standings_of(held.get().bracket(), held.get().terms());
    EXPECT_EQ(held.matches().back().round, std::bit_width(entrants - 1));
    EXPECT_EQ(held.number_of(rows[0].place), 0);
    EXPECT_GT(rows[0].points, rows[1].points) << entrants;
  }
}

TEST(Swiss, ItEndsWithEveryPointGivenHoweverManyRoundsAndResultsThereAre) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (const std::size_t entrants : {4, 7, 10, 21}) {
    Held held(",'system':'swiss','rounds':20", entrants);
    held.play_out([&](int /*first*/, int /*second*/) { return static_cast<int>(random() % 3); });
    double points = 0;
    for (const Row& row : standings_of(held.get().bracket(), held.get().terms()))
      points += row.points;
    EXPECT_EQ(points, held.matches().size());
    EXPECT_EQ(held.matches().back().round, std::min<std::size_t>(20, entrants - 1 + entrants % 2));
  }
}

TEST(Tournament, AGameCountsOnce) {
  Held held("", 2);
  held.get().apply(event::begun("draw"));
  const JsonValue scored = event::scored(0, {{2, 0}, "finished"});
  EXPECT_THAT(failure_of([&] { held.get().apply(scored); }), HasSubstr("not being played"));
  held.get().apply(event::paired(0, TableId{1}));
  held.get().apply(scored);
  EXPECT_THAT(failure_of([&] { held.get().apply(scored); }), HasSubstr("not being played"));
  EXPECT_THAT(failure_of([&] { held.get().apply(event::paired(0, TableId{2})); }),
              HasSubstr("already"));
}

TEST(Tournament, TakesNoMoreEntrantsThanItsGamesAllow) {
  EXPECT_EQ(Held(",'games_per_pair':1", 0).get().terms().capacity(), 160U);
  Held full(",'games_per_pair':20", 45);
  EXPECT_EQ(failure_of([&] {
              full.get().apply(event::entered({"late", "Late"}, false));
            }),
            "table_full: the tournament is full, with 45 entrants");
}

TEST(Tournament, ItsFilesKeepANameFromRunningAsAFormula) {
  Held held(",'games_per_pair':1", 2);
  held.play_out(lower_wins);
  EXPECT_THAT(standings_csv(held.get()), HasSubstr("\r\n1,\"'=P0\",0,1,1,0,0,0,0,in,0,0\r\n2,"));
  EXPECT_THAT(games_csv(held.get(), true), HasSubstr("\r\n1,1,0000-0001,over,\"'=P"));
}

}  // namespace
}  // namespace dicehall::tournaments
