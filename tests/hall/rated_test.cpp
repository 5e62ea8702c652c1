#include "server/hall/matchmaking/matchmaker.hpp"
#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

TEST(Glicko, GivesTheWorkedExampleOfThePaper) {
  const std::array games{RatedGame{{1400, 30}, 1}, RatedGame{{1550, 100}, 0},
                         RatedGame{{1700, 300}, 0}};
  const Rating after = rate({1500, 200, 0.06}, games);
  // The paper rounds as it goes.
  EXPECT_NEAR(after.value, 1464.06, 0.015);
  EXPECT_NEAR(after.deviation, 151.52, 0.005);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Matchmaker, PairsTheNearestFirstAndTheFarOnlyInTime) {
  Matchmaker matchmaker;
  for (const std::uint64_t rating : {1500, 1590, 1600, 2000}) {
    matchmaker.add({ConnectionId{rating},
                    {std::to_string(rating)},
                    &built_in_game("slop"),
                    static_cast<double>(rating)});
  }
  const auto at_once = matchmaker.take_matches(Time{});
  ASSERT_EQ(at_once.size(), 1U);
  EXPECT_EQ(at_once[0][0].rating + at_once[0][1].rating, 3190);
  EXPECT_THAT(matchmaker.take_matches(Time{7s}), IsEmpty());
  EXPECT_EQ(matchmaker.take_matches(Time{8s}).size(), 1U);
}

class Rated : public TwoPlayers {
 protected:
  static constexpr const char* queue = "{'type':'queue','game':'slop'}";

  void match() {
    ask(ann, queue);
    ask(bob, queue);
    advance(1min - 1s);
    const JsonValue joined = heard(ann).at(0);
    ASSERT_TRUE(joined["rated"].boolean());
    ASSERT_THAT(joined["away"].items(), IsEmpty());
    table = joined["table"].text();
  }

  std::string leaderboard() {
    std::string text;
    for (const JsonValue& row : ask(ann, "{'type':'leaderboard'}")["players"].items()) {
      text += row["name"].text() + " " + row["rating"].dump() + " " + row["games"].dump() + ";";
    }
    return text;
  }
};

TEST_F(Rated, LeavingIsALossAndIsRatedOnceWhateverIsRepeated) {
  match();
  post(ann, leave);
  Work doomed = *hall->take_work();
  doomed.ownership.emplace_back([] { throw StoreError("disk full"); });
  EXPECT_THROW(store->commit(doomed), StoreError);
  hall->commit_failed();
  settle();
  EXPECT_EQ(heard(bob).back()["type"].text(), "ratings");
  restart_and_return();
  ask(ann, leave);
  ask(bob, leave);
  EXPECT_EQ(leaderboard(), "Bob 1662 1;Ann 1338 1;");
  const JsonValue past = ask(ann, "{'type':'history'}")["games"].items().at(0);
  EXPECT_EQ(past["result"].text(), "lost");
  EXPECT_THAT(past["against"].texts(), ElementsAre("Bob"));
}

TEST_F(Rated, AGamePlayedOutIsRatedAfterARestartInTheMiddle) {
  match();
  advance(10s);
  restart_and_return();
  ask(ann, join);
  EXPECT_EQ(leaderboard(), "");
  advance(3h);
  EXPECT_THAT(leaderboard(), testing::MatchesRegex("... 1662 1;... 1338 1;"));
}

TEST_F(Rated, APlayerBelowTheTopHundredIsToldTheirRank) {
  for (int game = 0; game < 101; ++game) {
    ann = hello("Ann");
    bob = hello("Bob");
    match();
    ask(ann, leave);
  }
  const JsonValue board = ask(ann, "{'type':'leaderboard'}");
  EXPECT_EQ(board["players"].items().back()["rank"].integer(), 1) << "equals share a rank";
  EXPECT_EQ(board["you"]["rank"].integer(), 102);
  EXPECT_EQ(board["you"]["floor"].integer(), 757);
  EXPECT_TRUE(board["you"]["provisional"].boolean());
  EXPECT_FALSE(ask(hello("Cy"), "{'type':'leaderboard'}").find("you"));
}

TEST_F(Rated, TheClockThatIsAskedForHoldsOnlyAgainstTheHouse) {
  const std::string or_house = "{'type':'queue','house':'simple','house_turn_seconds':0}";
  ask(ann, or_house);
  advance(11s);
  EXPECT_EQ(heard(ann).at(0)["turn_seconds"].integer(), 0);
  ask(bob, or_house);
  ask(hello("Cy"), or_house);
  EXPECT_EQ(heard(bob).at(0)["turn_seconds"].integer(), 60);
}

TEST_F(Rated, OtherGamesAreInTheHistoryButNotRated) {
  begin_game("'game':'slop','options':{'board':{'ladders':[[1,100]]}},'practice':{'dice':[[1]]}");
  ask(ann, act("roll"));
  EXPECT_EQ(leaderboard(), "");
  EXPECT_EQ(ask(ann, "{'type':'history'}")["games"].items().at(0)["result"].text(), "won");
}

TEST_F(Rated, APersonMeetsABotOnlyIfWillingAndNeverThemselves) {
  const Client bot = connect();
  ask(bot, "{'type':'hello','name':'Bot','bot':true}");
  ask(come_back(ann), queue);
  ask(ann, queue);
  ask(bot, queue);
  advance(1min);
  EXPECT_THAT(heard(ann), IsEmpty());
  ask(ann, "{'type':'queue','game':'slop','bots':true}");
  EXPECT_EQ(heard(bot).at(0)["type"].text(), "joined");
}

TEST_F(Rated, TheHouseComesOnRequestIfNobodyElseDoes) {
  ask(bob, queue);
  ask(bob, "{'type':'unqueue'}");
  ask(ann, "{'type':'queue','game':'slop','house':'perfect','house_after_seconds':5}");
  advance(4s);
  EXPECT_THAT(heard(ann), IsEmpty());
  advance(2s);
  EXPECT_FALSE(heard(ann).at(0)["rated"].boolean());
}

TEST_F(Rated, NobodyCanAnalyseARatedGameWhileItRuns) {
  match();
  const Client cy = hello("Cy");
  EXPECT_THAT(ask(cy, "{'type':'analysis','table':$}")["message"].text(), HasSubstr("rated"));
}

}  // namespace
}  // namespace dicehall
