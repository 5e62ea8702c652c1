#include "kit/proofs/proof.hpp"
#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using Durability = TwoPlayers;

TEST_F(Durability, NothingIsAnnouncedBeforeItIsCommitted) {
  begin_game();
  post(ann, act("roll"));
  post(bob, "{'type':'stats','table':$}");
  const Work* work = hall->take_work();
  post(bob, watch);
  EXPECT_EQ(hall->take_work(), nullptr);
  EXPECT_THAT(heard(ann), IsEmpty());
  EXPECT_THAT(heard(bob), IsEmpty());
  store->commit(*work);
  hall->committed();
  EXPECT_EQ(heard(ann).size(), 1U);
}

TEST_F(Durability, ARetryGetsTheOriginalUpdateAloneEvenAfterARestart) {
  begin_game();
  const std::string original = ask(ann, act("roll", ",'step':0,'id':1")).dump();
  heard(bob);
  EXPECT_EQ(ask(ann, act("roll", ",'step':0,'id':2")).dump(), original);
  EXPECT_THAT(heard(bob), IsEmpty());
  restart_and_return();
  EXPECT_EQ(ask(ann, act("roll", ",'step':0")).dump(), original);
}

TEST_F(Durability, TheWinningMoveCanBeRetriedAfterItsTableHasLeftMemory) {
  begin_game("'game':'slop','options':{'board':{'ladders':[[1,100]]}},'practice':{'dice':[[1]]}");
  const std::string original = ask(ann, act("roll", ",'step':0")).dump();
  restart_and_return();
  EXPECT_EQ(hall->counts().tables_in_memory, 0U);
  EXPECT_EQ(ask(ann, act("roll", ",'step':0")).dump(), original);
  advance(std::chrono::seconds(1));
  EXPECT_EQ(hall->counts().tables_in_memory, 0U);
}

TEST_F(Durability, AnyOtherOldOrFutureStepIsStale) {
  begin_game();
  ask(ann, act("roll", ",'step':0"));
  EXPECT_EQ(outcome(ann, act("keep", ",'step':0")), "stale_step");
  EXPECT_EQ(outcome(ann, act("keep", ",'step':2")), "stale_step");
  ask(ann, act("keep", ",'step':1"));
  EXPECT_EQ(outcome(ann, act("roll", ",'step':0")), "stale_step");
  advance(settings.turn_time);
  EXPECT_EQ(outcome(bob, act("roll", ",'step':0")), "stale_step");
}

TEST_F(Durability, CommitAndEntropySurviveARestart) {
  begin_game();
  ask(ann, act("roll"));
  const std::string commit = ask(ann, act("keep", ",'entropy':'before'"))["commit"].text();
  restart_and_return();
  const JsonValue proof = ask(bob, act("roll"))["proof"];
  EXPECT_EQ(commit_to(from_hex(proof["secret"].text()).value()), commit);
  EXPECT_THAT(proof["entropy"].texts(), ElementsAre("before", ""));
}

TEST_F(Durability, SealsAreRelayedUnjudgedAndSurviveRestarts) {
  const std::string first = seal_of("one");
  const std::string second = seal_of("two");
  begin_game();
  EXPECT_EQ(ask(ann, act("roll", ",'seal':'" + first + "'"))["cause"]["seal"].text(), first);
  EXPECT_FALSE(ask(ann, act("keep"))["cause"].find("seal"));
  EXPECT_EQ(outcome(ann, act("roll", ",'seal':'" + second + "'")), "not_your_turn");
  ask(bob, act("roll", ",'entropy':'opens-nothing','seal':'" + second + "'"));
  for (int restarts = 0; restarts < 2; ++restarts) {
    restart_and_return();
    const JsonValue joined = ask(ann, join);
    EXPECT_THAT(joined["seals"].texts(), ElementsAre(first, second));
    EXPECT_EQ(joined["rolls"].integer(), 2);
  }
  ask(bob, leave);
  EXPECT_THAT(ask(ann, join)["seals"].texts(), ElementsAre(first, ""));
}

TEST_F(Durability, WhileTheStoreFailsRequestsAreUnavailableAndThenPlayGoesOn) {
  begin_game();
  const Client cy = connect();
  post(ann, act("roll", ",'step':0,'id':5"));
  post(cy, "{'type':'hello','name':'Cy'}");
  fail_a_commit();
  EXPECT_FALSE(hall->is_available());
  EXPECT_EQ(heard(ann).at(0)["re"].integer(), 5);
  EXPECT_EQ(heard(cy).at(0)["code"].text(), "unavailable");
  post(bob, watch);
  const auto refused = heard(bob);
  ASSERT_EQ(refused.size(), 1U);
  EXPECT_EQ(refused[0]["code"].text(), "unavailable");

  advance(std::chrono::hours(1));
  settle();
  const std::string announced = heard(bob).at(0).dump();
  advance(settings.turn_time - Duration(1));
  EXPECT_EQ(ask(ann, act("roll", ",'step':0")).dump(), announced);
  EXPECT_EQ(outcome(cy, "{'type':'hello','name':'Cy'}"), "welcome");
}

TEST_F(Durability, ALongCatchUpIsPacedByItsReaderAndJoinsTheLiveUpdatesWithoutAGap) {
  create(ann, "'game':'chuck'");
  for (int i = 0; i < 300; ++i) ask(ann, act("roll"));
  readers_keep_up = false;
  ask(bob, "{'type':'watch','table':$,'since':10}");
  ask(ann, act("roll"));
  std::vector<JsonValue> updates = heard(bob);
  EXPECT_EQ(updates.size(), 64U);
  readers_keep_up = true;
  for (int i = 0; i < 2; ++i) ask(ann, act("roll"));
  std::ranges::move(heard(bob), std::back_inserter(updates));
  ASSERT_EQ(updates.size(), 293U);
  for (Seq i = 0; i < 293; ++i) ASSERT_EQ(updates[i]["seq"].integer(), 11 + i);
}

TEST_F(Durability, ASinceBeyondTheTableSaysToJoinAfreshAndTakesNoSeat) {
  create(ann);
  EXPECT_THAT(ask(bob, "{'type':'join','table':$,'since':1}")["message"].text(),
              HasSubstr("afresh"));
  EXPECT_THAT(heard(ann), IsEmpty());
}

TEST_F(Durability, FinishedTablesAndUnusedPlayersExpireButConnectedPlayersStay) {
  settings.keep_for = std::chrono::hours(4);
  restart_and_return();
  create(bob);
  ask(bob, leave);
  drop(bob);
  advance(std::chrono::hours(3));
  EXPECT_THAT(log(), HasSubstr("closed"));
  advance(std::chrono::hours(2));
  EXPECT_EQ(log(), "");
  EXPECT_EQ(outcome(connect(), "{'type':'hello','token':'" + bob.token + "'}"), "bad_token");
  EXPECT_EQ(come_back(ann).token, ann.token);
}

TEST_F(Durability, ARetryFromAnOldSeatIsNotAppliedInANewOne) {
  begin_game("'game':'chuck'");
  const std::string top_up = act("add_credits", ",'amount':5,'step':0");
  EXPECT_EQ(outcome(bob, top_up), "update");
  ask(bob, leave);
  ask(ann, leave);
  restart_and_return();
  const JsonValue joined = ask(bob, join);
  EXPECT_EQ(joined["seat"].integer(), 0);
  EXPECT_EQ(outcome(bob, top_up), "stale_step");
  EXPECT_EQ(outcome(bob, act("clear", ",'step':" + joined["waiting"].items().at(0)["step"].dump())),
            "update");
  restart_and_return();
  EXPECT_EQ(ask(bob, join)["waiting"].items().at(0)["step"].integer(), 2);
}

}  // namespace
}  // namespace dicehall
