// Tables at which nothing happens.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

class StandingStill : public TwoPlayers {
 protected:
  StandingStill() {
    settings.turn_time = {};
    restart_and_return();
  }

  bool is_closed() { return log().find("abandoned") != std::string::npos; }
  std::size_t in_the_lobby() { return ask(bob, "{'type':'list'}")["tables"].items().size(); }
};

TEST_F(StandingStill, APersonsGameIsKeptForThirtyDaysAndSaysSo) {
  begin_game();
  advance(1h);
  const Time end = now + days(30);
  ask(ann, act("roll"));
  advance(1h);
  const JsonValue joined = ask(ann, join);
  EXPECT_EQ(joined["closes_at"].integer(), unix_ms(end));
  EXPECT_EQ(Duration(joined["closes_after_ms"].integer()), days(30));
  drop(ann);
  drop(bob);
  leap(end - now - 1s);
  EXPECT_FALSE(is_closed());
  advance(1s);
  EXPECT_TRUE(is_closed());
}

TEST_F(StandingStill, AnInvitationThatNobodyHasTakenUpIsKeptToo) {
  const std::string invited = create(bob)["creator"].text();
  create(ann, "'game':'slop','players':['" + invited + "',null],'bots':['simple']");
  leap(days(29));
  EXPECT_EQ(ask(bob, join)["status"].text(), "playing");
}

TEST_F(StandingStill, ABotsTableIsKeptForADay) {
  const Client bot = connect();
  ask(bot, "{'type':'hello','name':'Robot','bot':true}");
  EXPECT_EQ(Duration(create(bot)["closes_after_ms"].integer()), days(1));
  leap(days(1));
  EXPECT_TRUE(is_closed());
}

TEST_F(StandingStill, AnOperatorsLimitHoldsForPeopleToo) {
  settings.abandon_after = 1h;
  restart_and_return();
  create(ann);
  advance(1h);
  EXPECT_TRUE(is_closed());
  settings.abandon_after = Duration{};
  restart_and_return();
  EXPECT_FALSE(create(ann).find("closes_at"));
}

TEST_F(StandingStill, RestartsAndNewDiceDoNotPutTheEndOffAndDowntimeDoesNotBringItNearer) {
  create(ann, "'game':'slop','bots':['simple'],'turn_seconds':60");
  drop(ann);
  advance(1h);
  const std::string last_update = log().substr(log().rfind(R"({"type":"update")"));
  for (int restarts = 0; restarts < 4; ++restarts) {
    leap(days(7));
    now += days(100);
    restart([](Recovered& recovered) { recovered.live_tables.at(0).needs_new_dice = true; });
  }
  leap(days(2) - 2h);
  EXPECT_FALSE(is_closed());
  EXPECT_THAT(log().substr(log().find(last_update) + last_update.size()),
              Not(HasSubstr("timeout")));
  leap(2h);
  EXPECT_TRUE(is_closed());
}

TEST_F(StandingStill, AClockOfDaysRunsThoughNobodyIsThere) {
  create(ann, "'game':'slop','bots':['simple'],'turn_seconds':259200");
  drop(ann);
  leap(days(2));
  leap(days(1));
  EXPECT_THAT(log(), HasSubstr("\"timeout\":true"));
}

TEST_F(StandingStill, AfterADayATableIsOutOfTheLobbyAndTheQuotaUntilSomeoneComes) {
  settings.tables_per_address = 2;
  restart_and_return();
  create(ann);
  create(ann);
  EXPECT_EQ(outcome(ann, "{'type':'create','game':'slop'}"), "too_many_tables");
  drop(ann);
  leap(days(1));
  EXPECT_EQ(in_the_lobby(), 0U);
  ann = come_back(ann);
  EXPECT_EQ(outcome(ann, "{'type':'create','game':'slop','private':true}"), "joined");
  EXPECT_EQ(outcome(ann, join), "joined");
  EXPECT_EQ(in_the_lobby(), 1U);
}

TEST_F(StandingStill, OneAddressNeitherFillsTheHallWithStillTablesNorBarsItsNeighbours) {
  settings.tables_per_address = 2;
  settings.max_tables = 8;
  restart();
  for (int day = 0; day < 8; ++day) {
    const Client newcomer = hello("Cy");
    EXPECT_EQ(Duration(create(newcomer)["closes_after_ms"].integer()), days(day < 4 ? 30 : 1));
    drop(newcomer);
    leap(days(1));
  }
  const Client greedy = hello("Cy");
  create(greedy);
  EXPECT_EQ(outcome(greedy, "{'type':'create','game':'slop'}"), "too_many_tables");
  restart();
  leap(days(1));
  EXPECT_EQ(hall->counts().unfinished_tables, 4U);
}

}  // namespace
}  // namespace dicehall
