#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using std::chrono::days;
using std::chrono::hours;

class LongClock : public TwoPlayers {
 protected:
  void begin(const std::string& game) { begin_game("'game':'" + game + "','turn_seconds':259200"); }

  /// To the hour, since a crash forgets up to a minute of service.
  hours left_for(const Client& player) {
    const Time deadline(Duration(ask(player, join)["waiting"].items().at(0)["deadline"].integer()));
    return std::chrono::round<hours>(deadline - now);
  }

  void pass(Duration time) {
    leap(time);
    settle();
  }
};

TEST_F(LongClock, IsForTheWholeTurn) {
  begin("slop");
  pass(days(1));
  ask(ann, act("roll"));
  EXPECT_EQ(left_for(ann), days(2));
  ask(ann, act("keep"));
  EXPECT_EQ(left_for(bob), days(3));
}

TEST_F(LongClock, PlaysAMissedTurnOutAndNeverHurriesTheNext) {
  begin("slop");
  drop(ann);
  for (int turn = 0; turn < 3; ++turn) {
    pass(days(3) - hours(1));
    EXPECT_EQ(take_count(bob, R"("timeout":true)"), 0U);
    pass(hours(1));
    advance(std::chrono::seconds(1));
    EXPECT_EQ(take_count(bob, R"("timeout":true)"), 2U);
    ask(bob, act("roll"));
    EXPECT_FALSE(ask(bob, act("keep"))["absent"].items().at(0)["idle"].boolean());
  }
}

TEST_F(LongClock, GoesOnAfterACrashAndDowntimeCostsNothing) {
  begin("slop");
  pass(days(1));
  ask(ann, act("roll"));
  for (const hours left : {hours(36), hours(24)}) {
    pass(hours(12));
    now += days(5);
    restart_and_return();
    EXPECT_EQ(left_for(ann), left);
  }
}

TEST_F(LongClock, StandsStillThroughAPauseAndAFailingDisk) {
  begin("pig");
  pass(days(1));
  ask(ann, "{'type':'pause','table':$}");
  pass(days(4));
  restart_and_return();
  pass(days(1));
  ask(ann, "{'type':'resume','table':$}");
  EXPECT_EQ(left_for(ann), days(2));

  post(ann, "{'type':'chat','table':$,'text':'Hm'}");
  fail_a_commit();
  hall->set_time(now += days(4));
  settle();
  EXPECT_EQ(left_for(ann), days(2));
  advance(std::chrono::minutes(2));
  hall->save_all();
  settle();
  restart_and_return();
  EXPECT_EQ(left_for(ann), days(2));
}

TEST_F(LongClock, OutlastsTheOperatorsLimitOnStandingStill) {
  settings.abandon_after = days(1);
  restart_and_return();
  begin("pig");
  for (const Client& player : {ann, bob}) drop(player);
  pass(days(2));
  EXPECT_EQ(left_for(come_back(ann)), days(1));
}

TEST_F(LongClock, KeepsAnOfferOfARematchForAFriendWhoComesTomorrow) {
  begin("slop");
  ask(connect_operator(), "{'type':'close','table':$}");
  table = ask(bob, "{'type':'rematch','table':$}")["table"].text();
  drop(bob);
  pass(days(1));
  EXPECT_EQ(ask(ann, join)["status"].text(), "playing");
}

}  // namespace
}  // namespace dicehall
