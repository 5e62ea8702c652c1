#include "server/tournaments/tournament.hpp"

#include <random>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "server/shelf/shelf.hpp"
#include "server/tournaments/report.hpp"
#include "server/tournaments/standings.hpp"
#include "tests/support/support.hpp"

namespace dicehall::tournaments {
namespace {

event::Paired paired(std::size_t match, TableId table) {
  return {static_cast<Count>(match) + 1, table};
}

event::Scored scored(std::size_t match, const Result& result) {
  return result.as_event(match);
}

/// A tournament among the players "0", "1" and so on, with no hall.
class Held {
 public:
  Held(const std::string& terms, std::size_t entrants, int version = Terms::newest_rules)
      : tournament_(TableId{9}, terms_of(terms, version), {}) {
    for (std::size_t n = 0; n < entrants; ++n)
      apply(event::Entered{{std::to_string(n), "=P" + std::to_string(n)}, false});
  }

  Tournament& get() { return tournament_; }
  void apply(const event::OfTournament& happening) { tournament_.conduct(happening, {}); }
  const std::vector<Match>& matches() { return get().bracket().matches; }
  int number_of(Place place) { return std::stoi(get().bracket().entrants[place].player); }

  /// `half_points_of_first` takes the players' numbers.
  void play_out(auto half_points_of_first) {
    if (!get().has_begun()) apply(event::Begun{"draw"});
    while (!get().over()) {
      const auto playable = get().playable_matches();
      ASSERT_THAT(playable, Not(IsEmpty()));
      for (const std::size_t match : playable) apply(paired(match, TableId{1}));
      for (const std::size_t match : playable) {
        const auto [first, second] = matches()[match].places;
        const int won = half_points_of_first(number_of(first), number_of(second));
        apply(scored(match, {{won, 2 - won}, "finished"}));
      }
    }
  }

  /// Scores the next game that can be played, and gives its players' numbers.
  std::array<int, 2> score_next(const Result& result) {
    const std::size_t match = get().playable_matches().at(0);
    apply(paired(match, TableId{1}));
    apply(scored(match, result));
    return {number_of(matches()[match].places[0]), number_of(matches()[match].places[1])};
  }

  Row row_of(int number) {
    const auto rows = standings_of(get().bracket(), get().terms());
    return *std::ranges::find(rows, number, [&](const Row& row) { return number_of(row.place); });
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
  static Terms terms_of(const std::string& fields, int version) {
    const JsonValue asked = json("{'name':'Cup'" + fields + "}");
    Terms terms(read_as<request::CreateTournament>(asked, Unknown::refused),
                built_in_game(asked.find("game") ? asked["game"].text() : "slop"), {"o", "O"}, 0);
    terms.rules_version = version;
    return terms;
  }

  Tournament tournament_;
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
  held.apply(event::Begun{"draw"});
  const auto playable = held.get().playable_matches();
  ASSERT_EQ(playable.size(), 2U);
  for (const std::size_t match : playable) held.apply(paired(match, TableId{1}));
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

using TieBreaks = std::vector<double>;

TEST(TieBreaks, AByeCountsAsARoundAgainstOnesOwnPointsButNotUnderTheFirstRules) {
  for (const int version : {1, 2}) {
    Held held(",'system':'swiss','rounds':3", 3, version);
    held.play_out(lower_wins);
    // They end with 6, 4 and 2 points, two of which are a bye's.
    EXPECT_EQ(held.row_of(1).byes, 2);
    EXPECT_EQ(held.row_of(1).won, 4);
    EXPECT_EQ(held.row_of(1).tie_breaks,
              (version == 1 ? TieBreaks{6 + 2, 2 * 2} : TieBreaks{6 + 2 + 4, 2 * 2 + 2 * 4}));
  }
}

TEST(TieBreaks, SoDoesAWalkoverOnBothSides) {
  Held held(",'system':'swiss','rounds':2,'games_per_pair':1", 4);
  held.apply(event::Begun{"draw"});
  const auto [came, stayed_away] = held.score_next({{2, 0}, "walkover"});
  const auto [left, beaten] = held.score_next({{2, 0}, "finished"});
  EXPECT_EQ(held.row_of(left).tie_breaks, (TieBreaks{0, 0})) << "round 2 has no result yet";
  held.apply(event::Withdrew{std::to_string(left), EntrantStatus::withdrawn});
  held.play_out([](int /*first*/, int /*second*/) { return 1; });
  EXPECT_EQ(held.row_of(came).tie_breaks, (TieBreaks{2 + 2, 2 + 2}));
  EXPECT_EQ(held.row_of(stayed_away).tie_breaks, (TieBreaks{0.5 + 0.5, 0.5 * 0.5}));
}

TEST(TieBreaks, SoDoesARoundAfterDroppingOut) {
  Held held(",'system':'swiss','rounds':3,'games_per_pair':1", 4);
  held.apply(event::Begun{"draw"});
  const auto [gone, loser] = held.score_next({{2, 0}, "finished"});
  held.apply(event::Withdrew{std::to_string(gone), EntrantStatus::withdrawn});
  held.play_out(lower_wins);
  const double theirs = held.row_of(loser).points;
  EXPECT_EQ(held.row_of(gone).tie_breaks, (TieBreaks{theirs + 1 + 1, theirs}));
}

TEST(TieBreaks, AnOpponentCountsOnceForEachMeeting) {
  Bracket bracket{std::vector<Entrant>(2)};
  for (const std::size_t round : {1, 1, 2, 2})
    bracket.matches.push_back({round, {0, 1}, TableId{1}, Result{{2, 0}, "finished"}});
  Terms terms = Held(",'system':'swiss'", 0).get().terms();
  EXPECT_EQ(standings_of(bracket, terms).at(1).tie_breaks[0], 4 + 4);
  terms.rules_version = 1;
  EXPECT_EQ(standings_of(bracket, terms).at(1).tie_breaks[0], 4);
}

TEST(Tournament, ASnapshotWithNoCountOfAbsencesHasThemFromItsGames) {
  Held held(",'games_per_pair':5", 2);
  held.apply(event::Begun{"draw"});
  const int absent = held.score_next({{0, 2}, "walkover"})[0];
  held.apply(paired(1, TableId{2}));
  held.apply(event::Withdrew{std::to_string(absent), EntrantStatus::removed});
  held.apply(scored(1, {{2, 0}, "walkover"}));
  EXPECT_EQ(held.row_of(absent).absent, 1);
  const std::string saved = boost::replace_all_copy(held.get().snapshot(), "absences", "other");
  StoredTable stored{.id = held.get().id()};
  stored.last_seq = held.get().seq();
  stored.ended = held.get().over();
  held.get().restore(stored, JsonValue::parse(saved), {});
  EXPECT_EQ(held.row_of(absent).absent, 1);
  EXPECT_EQ(held.row_of(absent).lost, 5);
}

/// A log names no opponents, so another pairing would give its results to other players. The file
/// is what release 79a2697 served for this draw, where the first seat won every game.
TEST(Swiss, ATournamentOfTheFirstRulesIsPairedAndRankedAsItWas) {
  const auto lines = lines_of(read_file(TESTS_DIRECTORY "/tournaments/released-swiss.csv", 1));
  const auto released = std::span(lines).subspan(1, 30);
  Held held(",'system':'swiss','rounds':20,'games_per_pair':1", 0, 1);
  for (const std::string& line : released) {
    const auto cells = split(line, ",\"");
    held.apply(event::Entered{{std::string(cells.at(2)), std::string(cells.at(1))}, false});
  }
  held.apply(event::Begun{"383ed3714077a359"});
  for (std::size_t match = 0; !held.get().over(); ++match) {
    held.apply(paired(match, TableId{1}));
    held.apply(scored(match, {{2, 0}, "finished"}));
  }
  EXPECT_THAT(standings_csv(held.get()),
              testing::EndsWith(fmt::format("byes\r\n{},0\r\n", fmt::join(released, ",0\r\n"))));
}

TEST(Tournament, AGameCountsOnce) {
  Held held("", 2);
  held.apply(event::Begun{"draw"});
  const event::Scored win = scored(0, {{2, 0}, "finished"});
  EXPECT_THAT(failure_of([&] { held.apply(win); }), HasSubstr("not being played"));
  held.apply(paired(0, TableId{1}));
  held.apply(win);
  EXPECT_THAT(failure_of([&] { held.apply(win); }), HasSubstr("not being played"));
  EXPECT_THAT(failure_of([&] { held.apply(paired(0, TableId{2})); }), HasSubstr("already"));
}

TEST(Tournament, TakesNoMoreEntrantsThanItsGamesAllow) {
  EXPECT_EQ(Held(",'games_per_pair':1", 0).get().terms().capacity(), 160U);
  Held full(",'games_per_pair':20", 45);
  EXPECT_EQ(failure_of([&] {
              full.apply(event::Entered{{"late", "Late"}, false});
            }),
            "table_full: the tournament is full, with 45 entrants");
}

TEST(Tournament, ItsFilesKeepANameFromRunningAsAFormula) {
  Held held(",'games_per_pair':1", 2);
  held.play_out(lower_wins);
  EXPECT_THAT(standings_csv(held.get()), HasSubstr("\r\n1,\"'=P0\",0,1,1,0,0,0,0,in,0,0,0\r\n2,"));
  EXPECT_THAT(GamesCsv().next_part(held.get()), HasSubstr("\r\n1,1,0000-0001,over,\"'=P"));
}

TEST(Tournament, ItsFilesHaveAByteOrderMarkAndKeepANameAsText) {
  Held held("", 2);
  held.get().rename("0", "007", {});
  held.play_out(lower_wins);
  for (const std::string& csv : {standings_csv(held.get()), GamesCsv().next_part(held.get())}) {
    EXPECT_THAT(csv, StartsWith("\uFEFF"));
    EXPECT_THAT(csv, HasSubstr(R"(,"'007",)"));
  }
}

}  // namespace
}  // namespace dicehall::tournaments
