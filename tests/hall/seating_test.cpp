#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using Seating = TwoPlayers;

TEST_F(Seating, NothingButHelloComesFirst) {
  EXPECT_EQ(outcome(connect(), "{'type':'list'}"), "hello_first");
  EXPECT_EQ(outcome(connect(), "{'type':'hello','token':'made up'}"), "bad_token");
  EXPECT_EQ(outcome(ann, "{'type':'hello','name':'Eve'}"), "bad_request");
}

TEST_F(Seating, TheLastSeatStartsTheGameWithOneUpdateForTheOthers) {
  EXPECT_EQ(create(ann)["status"].text(), "open");
  const JsonValue joined = ask(bob, join);
  EXPECT_EQ(joined["seat"].integer(), 1);
  EXPECT_EQ(joined["status"].text(), "playing");
  EXPECT_THAT(heard(bob), IsEmpty());
  const auto updates = heard(ann);
  ASSERT_EQ(updates.size(), 1U);
  EXPECT_EQ(updates[0]["seq"].integer(), joined["seq"].integer());
  EXPECT_EQ(updates[0]["commit"].text(), joined["commit"].text());
  EXPECT_EQ(outcome(hello("Cy"), join), "table_full");
}

TEST_F(Seating, RejoiningMakesNoUpdate) {
  begin_game();
  EXPECT_EQ(ask(come_back(bob), join)["seq"].integer(), 1);
  EXPECT_THAT(heard(ann), IsEmpty());
}

TEST_F(Seating, ARefusalSaysWhatIsAllowedInstead) {
  begin_game();
  EXPECT_THAT(ask(ann, act("keep"))["message"].text(), HasSubstr("you may: roll"));
  EXPECT_THAT(ask(bob, act("roll"))["message"].text(), HasSubstr("wait for seat 0 to roll"));
  EXPECT_EQ(outcome(hello("Cy"), act("roll")), "not_seated");
}

TEST_F(Seating, EntropyOfARefusedActionIsNotUsed) {
  begin_game();
  ask(bob, act("roll", ",'entropy':'refused'"));
  EXPECT_THAT(ask(ann, act("roll", ",'entropy':'a'"))["proof"]["entropy"].texts(),
              ElementsAre("a", ""));
}

TEST_F(Seating, StartClosesUpTheSeatsAndAddsBots) {
  begin_game("'game':'slop','seats':6");
  const Client cy = hello("Cy");
  ask(cy, join);
  ask(bob, leave);
  EXPECT_EQ(outcome(cy, "{'type':'start','table':$}"), "illegal_action");
  const JsonValue joined = ask(ann, "{'type':'start','table':$,'bots':['simple']}");
  const auto seats = joined["seats"].items();
  ASSERT_EQ(seats.size(), 3U);
  EXPECT_EQ(seats[1]["name"].text(), "Cy");
  EXPECT_TRUE(seats[2]["bot"].boolean());
  EXPECT_EQ(ask(ann, act("roll"))["proof"]["entropy"].items().size(), 3U);
  restart();
  EXPECT_EQ(ask(come_back(cy), join)["seat"].integer(), 1);
}

TEST_F(Seating, TheHouseTakesOverFromAPlayerWhoLeaves) {
  begin_game();
  EXPECT_EQ(outcome(ann, leave), "left");
  advance(settings.bot_delay);
  EXPECT_EQ(heard(bob).back()["cause"]["action"].text(), "roll");
  EXPECT_THAT(heard(ann), IsEmpty());
}

TEST_F(Seating, TheSameKeyGivesTheSameTableEvenOnceItHasEnded) {
  const Client other_connection = come_back(ann);
  post(other_connection, "{'type':'create','game':'slop','key':'k'}");
  const std::string first = create(ann, "'game':'slop','key':'k'")["table"].text();
  EXPECT_EQ(heard(other_connection).at(0)["table"].text(), first);
  ask(ann, leave);
  restart_and_return();
  EXPECT_EQ(create(ann, "'game':'slop','key':'k'")["table"].text(), first);
  EXPECT_NE(create(bob, "'game':'slop','key':'k'")["table"].text(), first);
}

TEST_F(Seating, AKeyNeverRevivesATableThatEndedWhileItWasLookedUp) {
  create(ann, "'game':'slop','key':'k'");
  const Client other_connection = come_back(ann);
  post(other_connection, "{'type':'create','game':'slop','key':'k'}");
  store->commit(*hall->take_work());
  post(ann, leave);
  hall->tick();
  hall->committed();
  settle();
  EXPECT_EQ(heard(other_connection).at(0)["status"].text(), "over");
}

TEST_F(Seating, AStarterWhoseAnswerIsWithdrawnGetsTheUpdateInstead) {
  create(ann);
  post(ann, "{'type':'start','table':$,'bots':['simple']}");
  fail_a_commit();
  settle();
  const auto messages = heard(ann);
  EXPECT_EQ(messages.at(0)["code"].text(), "unavailable");
  EXPECT_EQ(messages.at(1)["seq"].integer(), 1);
}

TEST_F(Seating, TheLobbyHidesPrivateAndPracticeTables) {
  create(ann, "'game':'slop','private':true");
  EXPECT_FALSE(create(ann, "'game':'slop','practice':{}").find("commit"));
  create(ann, "'game':'chuck'");
  EXPECT_EQ(ask(bob, "{'type':'list'}")["tables"].items().size(), 1U);
  EXPECT_THAT(ask(bob, "{'type':'list','game':'slop'}")["tables"].items(), IsEmpty());
}

TEST_F(Seating, OthersSeeWhoIsAwayButOnlyWhenTheLastConnectionGoes) {
  begin_game();
  const Client second = come_back(bob);
  ask(second, join);
  drop(bob);
  EXPECT_THAT(heard(ann), IsEmpty());
  drop(second);
  EXPECT_THAT(heard(ann).at(0)["away"].integers(), ElementsAre(1));
  ask(come_back(bob), join);
  EXPECT_THAT(heard(ann).at(0)["away"].integers(), IsEmpty());
}

}  // namespace
}  // namespace dicehall
