#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using FailedQuery = TwoPlayers;

TEST_F(FailedQuery, RefusesItsRequestAndNoOther) {
  begin_game();
  post(bob, "{'type':'leaderboard','id':7}");
  post(ann, act("roll"));
  fail_queries();
  EXPECT_TRUE(hall->is_available());
  settle();
  EXPECT_EQ(heard(ann).at(0)["type"].text(), "update");
  const JsonValue refusal = heard(bob).back();
  EXPECT_EQ(refusal["code"].text(), "unavailable");
  EXPECT_EQ(refusal["re"].integer(), 7);
}

TEST_F(FailedQuery, KeepsNoBanFromBeingEnforced) {
  const Client stranger = connect("192.0.2.7");
  ask(stranger, "{'type':'hello','name':'Cy'}");
  post(connect_operator(), "{'type':'ban','who':'192.0.2.7'}");
  fail_queries();
  EXPECT_THAT(expelled, ElementsAre(stranger.id));
  EXPECT_EQ(outcome(connect("192.0.2.7"), "{'type':'hello','name':'Cy'}"), "banned");
}

TEST_F(FailedQuery, InACatchUpBringsThePlayerBackToJoinAfresh) {
  begin_game();
  const char* resume = "{'type':'join','table':$,'since':0}";
  post(bob, resume);
  fail_queries();
  EXPECT_THAT(expelled, ElementsAre(bob.id));
  const Client again = come_back(bob);
  EXPECT_EQ(outcome(again, resume), "bad_since");
  EXPECT_EQ(outcome(again, join), "joined");
}

}  // namespace
}  // namespace dicehall
