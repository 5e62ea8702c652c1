#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Absence : public TwoPlayers {
 protected:
  static constexpr const char* glance = "{'type':'watch','table':$,'passive':true}";

  /// Afterwards Ann is the one to roll first.
  void match() {
    ask(ann, "{'type':'queue'}");
    ask(bob, "{'type':'queue'}");
    advance(1s);
    const JsonValue joined = heard(ann).at(0);
    table = joined["table"].text();
    if (joined["seat"].integer() != 0) std::swap(ann, bob);
  }

  void bob_plays_a_turn() {
    ask(bob, act("roll"));
    ask(bob, act("keep"));
  }
};

TEST_F(Absence, TheTableIsToldWhoIsIdleAndThatTheyAreBack) {
  begin_game();
  advance(60s);
  EXPECT_EQ(heard(bob).back()["absent"], json("[{'seat':0,'timeouts':1,'idle':false}]"));
  advance(60s);
  EXPECT_EQ(heard(bob).back()["absent"], json("[{'seat':0,'timeouts':2,'idle':true}]"));
  EXPECT_FALSE(ask(ann, join).find("absent"));
  const JsonValue presence = heard(bob).at(0);
  EXPECT_EQ(presence["type"].text(), "presence");
  EXPECT_FALSE(presence.find("absent"));
  EXPECT_THAT(replay_log("log", log()), HasSubstr("The clock plays for Ann:\nAnn rolls"));
}

TEST_F(Absence, AThirdTimeoutLosesARatedGameWhateverRejoiningOrRestartComesBetween) {
  match();
  advance(60s);
  ask(ann, join);
  advance(60s);
  restart_and_return();
  ask(bob, join);
  bob_plays_a_turn();
  EXPECT_EQ(ask(ann, join)["absent"], json("[{'seat':0,'timeouts':2,'idle':false,'loses_at':3}]"));
  advance(59s);
  EXPECT_EQ(ask(bob, watch)["status"].text(), "playing");
  advance(1s);
  const auto told = heard(bob);
  EXPECT_EQ(told.at(0)["events"], json("[{'type':'forfeited','seat':0,'timeouts':3}]"));
  EXPECT_EQ(told.at(0)["outcome"], json("{'winners':[1],'reason':'timed_out'}"));
  EXPECT_EQ(told.at(1)["ratings"].items().at(0)["after"].integer(), 1338);
  EXPECT_THAT(replay_log("log", log()), HasSubstr("runs out of time 3 times in a row"));
}

TEST_F(Absence, AnActionOfOnesOwnClearsTheCount) {
  match();
  advance(120s);
  bob_plays_a_turn();
  EXPECT_FALSE(ask(ann, act("roll")).find("absent"));
  advance(60s);
  EXPECT_EQ(ask(bob, watch)["status"].text(), "playing");
}

TEST_F(Absence, APassiveWatcherHearsAllAndStaysAwayAndIdle) {
  begin_game();
  advance(120s);
  const JsonValue joined = ask(ann, glance);
  EXPECT_THAT(joined["away"].integers(), ElementsAre(0));
  EXPECT_TRUE(joined["absent"].items().at(0)["idle"].boolean());
  EXPECT_THAT(heard(bob).back()["away"].integers(), ElementsAre(0));
  const JsonValue rolled = ask(bob, act("roll"));
  EXPECT_THAT(heard(ann), ElementsAre(rolled));
}

TEST_F(Absence, ATableRestsThoughItIsWatchedPassively) {
  create(ann, "'game':'slop','bots':['simple']");
  ask(ann, glance);
  advance(1h);
  const JsonValue resting = ask(ann, glance);
  EXPECT_EQ(resting["status"].text(), "playing");
  EXPECT_EQ(resting["seq"].integer(), 2);
}

TEST_F(Absence, AReviewTellsThePlayerFromTheClockAndTheHouse) {
  begin_game(
      "'game':'slop','options':{'board':{'ladders':[[4,100]]}},"
      "'practice':{'dice':[[1,1,2],[5,1]]}");
  ask(ann, act("roll"));
  advance(60s);
  bob_plays_a_turn();
  ask(ann, leave);
  advance(1h);
  restart_and_return();
  EXPECT_EQ(ask(bob, watch)["leavers"].items().at(0)["name"].text(), "Ann");
  const JsonValue review = ask(bob, "{'type':'analysis','table':$}");
  std::string movers;
  for (const JsonValue& action : review["actions"].items()) {
    if (action["seat"].integer() == 0) movers += action["by"].text() + " ";
  }
  EXPECT_THAT(movers, StartsWith("player clock house house"));
  double luck = 0;
  for (const JsonValue& share : review["shares"].items())
    luck += share["seat"].integer() == 0 ? share["luck"].real() : 0;
  EXPECT_NEAR(luck, review["luck"].items().at(0).real(), 1e-5);
  EXPECT_THAT(replay_log("log", log()),
              HasSubstr("Player 1's counts include the house's play from update 6 on."));
}

TEST_F(Absence, ALeaversNameIsErasedWithThem) {
  begin_game();
  const std::string player = ask(ann, watch)["creator"].text();
  ask(ann, leave);
  ask(connect_operator(), "{'type':'delete','player':'" + player + "'}");
  EXPECT_THAT(ask(bob, watch).dump(), Not(HasSubstr("Ann")));
  restart();
  EXPECT_THAT(ask(come_back(bob), watch).dump(), Not(HasSubstr("Ann")));
}

}  // namespace
}  // namespace dicehall
