#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Clock : public TwoPlayers {
 protected:
  Duration time_left(const JsonValue& message) const {
    return Time(Duration(message["waiting"].items().at(0)["deadline"].integer())) - now;
  }
};

TEST_F(Clock, TheServerActsForASeatAtItsDeadlineAndNotBefore) {
  begin_game();
  advance(60s - 1ms);
  EXPECT_THAT(heard(bob), IsEmpty());
  advance(1ms);
  EXPECT_EQ(heard(bob).at(0)["cause"].dump(),
            json("{'seat':0,'action':'roll','step':0,'timeout':true}").dump());
}

TEST_F(Clock, ASeatThatKeepsTimingOutIsPlayedPromptlyUntilItsPlayerReturns) {
  begin_game();
  advance(120s);
  ask(bob, act("roll"));
  EXPECT_EQ(time_left(ask(bob, act("keep"))), 2s);
  EXPECT_EQ(time_left(ask(ann, join)), 60s);
  advance(59s);
  EXPECT_EQ(outcome(ann, act("roll", ",'step':2")), "update");
}

TEST_F(Clock, RejoiningBuysNoTime) {
  begin_game();
  advance(50s);
  EXPECT_EQ(time_left(ask(ann, join)), 10s);
}

TEST_F(Clock, DowntimeCountsAgainstNobody) {
  begin_game();
  advance(50s);
  now += 5h;
  restart_and_return();
  advance({});
  EXPECT_EQ(time_left(ask(ann, join)), 60s);
}

TEST_F(Clock, ZeroIsNoClock) {
  begin_game("'game':'slop','turn_seconds':0");
  advance(1h);
  EXPECT_THAT(heard(bob), IsEmpty());
}

TEST_F(Clock, ChucksClockStartsWithTheFirstReadySeatAndBetsDoNotRestartIt) {
  begin_game("'game':'chuck'");
  advance(5min);
  EXPECT_EQ(time_left(ask(ann, act("roll"))), 60s);
  advance(40s);
  EXPECT_EQ(time_left(ask(bob, act("bet", ",'bet':'field'"))), 20s);
  advance(20s);
  const JsonValue update = heard(bob).at(0);
  EXPECT_EQ(update["cause"]["action"].text(), "sit_out");
  EXPECT_EQ(update["state"]["round"].integer(), 1);
}

TEST_F(Clock, AHouseBotPlaysChuckOnlyAlongsideSomeone) {
  create(ann, "'game':'chuck','bots':['simple','simple']");
  ask(ann, act("roll"));
  advance(5s);
  ask(bob, watch);
  ask(ann, leave);
  advance(10min);
  const JsonValue last = heard(bob).back();
  EXPECT_EQ(last["state"]["round"].integer(), 1);
  EXPECT_EQ(last["events"].items().at(0)["reason"].text(), "abandoned");
}

TEST_F(Clock, AGameThatNobodyAttendsRestsAndLaterLeavesMemory) {
  create(ann, "'game':'slop','bots':['simple']");
  drop(ann);
  advance(23h);
  EXPECT_THAT(log(), HasSubstr("\"updates\":2}"));
  leap(std::chrono::days(30));
  EXPECT_EQ(hall->counts().tables_in_memory, 0U);
  EXPECT_THAT(log(), HasSubstr("abandoned"));
}

}  // namespace
}  // namespace dicehall
