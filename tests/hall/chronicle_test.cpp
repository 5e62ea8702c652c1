// What the log and the operator's stories tell.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Chronicles : public TwoPlayers {
 protected:
  Chronicles() {
    settings.log_event = [this](const std::string& event) {
      logged.push_back(JsonValue::parse(event));
    };
    restart_and_return();
    logged.clear();
  }

  static std::vector<std::string> each(const char* field, const std::vector<JsonValue>& objects) {
    std::vector<std::string> values(objects.size());
    std::ranges::transform(objects, values.begin(),
                           [&](const JsonValue& object) { return object[field].text(); });
    return values;
  }

  JsonValue story() { return ask(connect_operator(), "{'type':'table','table':$}"); }

  std::vector<JsonValue> logged;
};

TEST_F(Chronicles, TheLogFollowsATableButNotItsMoves) {
  begin_game();
  ask(ann, act("roll"));
  advance(60s);
  ask(connect_operator(), "{'type':'close','table':$}");
  EXPECT_THAT(each("event", logged), ElementsAre("table_opened", "table_seated", "table_timed_out",
                                                 "table_closed", "table_ended"));
  EXPECT_THAT(each("table", logged), testing::Each(table));
  EXPECT_EQ(logged.back()["reason"].text(), "operator");
}

TEST_F(Chronicles, TheLogFollowsATournament) {
  table = ask(ann, "{'type':'create_tournament','name':'Cup','games_per_pair':1}")["table"].text();
  for (const Client& player : {ann, bob}) ask(player, "{'type':'enter','table':$}");
  ask(ann, "{'type':'start','table':$}");
  advance(1h);
  EXPECT_THAT(each("event", logged),
              testing::IsSupersetOf({"tournament_opened", "tournament_entered", "tournament_begun",
                                     "tournament_paired", "table_defaulted", "tournament_scored",
                                     "tournament_ended"}));
}

TEST_F(Chronicles, NothingIsLoggedBeforeItIsDurable) {
  create(ann);
  post(bob, join);
  fail_a_commit();
  EXPECT_THAT(each("event", logged), ElementsAre("table_opened"));
  settle();
  EXPECT_THAT(each("event", logged), ElementsAre("table_opened", "table_seated"));
}

TEST_F(Chronicles, AFloodOfOneKindIsCountedAndHidesNoOther) {
  settings.events_per_minute = 3;
  restart();
  for (int tries = 0; tries < 10; ++tries) ask(connect(), "{'type':'hello','token':'wrong'}");
  hello("Cy");
  advance(1min);
  ASSERT_THAT(each("event", logged), ElementsAre("hello_refused", "hello_refused", "hello_refused",
                                                 "player_signed_up", "events_omitted"));
  EXPECT_EQ(logged.back(), json("{'event':'events_omitted','kind':'hello_refused','count':7}"));
}

TEST_F(Chronicles, EveryDeletionIsLogged) {
  settings.events_per_minute = 1;
  restart();
  for (const char* name : {"Cy", "Di", "Ed"}) {
    const std::string player =
        ask(connect(), std::string("{'type':'hello','name':'") + name + "'}")["player"].text();
    EXPECT_EQ(outcome(connect_operator(), "{'type':'delete','player':'" + player + "'}"), "done");
  }
  EXPECT_THAT(each("event", logged), testing::Contains("player_deleted").Times(3));
}

TEST_F(Chronicles, AStoryHasTheTimesSeatsTimeoutsAndOutcome) {
  const Time opened = now;
  begin_game("'game':'slop','options':{'board':{'snakes':[],'ladders':[]}}");
  ask(ann, act("roll"));
  advance(4min);
  ask(bob, leave);
  ask(connect_operator(), "{'type':'close','table':$}");
  restart();
  const JsonValue told = story();
  EXPECT_EQ(told["opened"].integer(), unix_ms(opened));
  EXPECT_EQ(told["changed"].integer(), unix_ms(now));
  EXPECT_EQ(told["outcome"]["reason"].text(), "operator");
  const auto lines = told["story"].items();
  ASSERT_THAT(each("type", lines),
              ElementsAre("seated", "timed_out", "timed_out", "unseated", "seated", "closed"));
  EXPECT_EQ(lines[3]["name"].text(), "Bob");
  const JsonValue anns = told["seats"].items().at(0);
  EXPECT_EQ(anns["actions"].integer(), 1);
  EXPECT_EQ(anns["timeouts"], lines[lines[1]["name"].text() == "Ann" ? 1 : 2]["times"]);
}

TEST_F(Chronicles, ALongStoryKeepsItsLatestLines) {
  create(ann, "'game':'chuck'");
  for (int visits = 0; visits < 260; ++visits) {
    ask(bob, join);
    ask(bob, leave);
    advance(1s);
  }
  EXPECT_EQ(story()["story"].items().size(), 500U);
  EXPECT_EQ(story()["omitted"].integer(), 20);
}

TEST_F(Chronicles, OnlyAPlayersLatestAddressIsKeptAndItIsInNoEvent) {
  const std::string id =
      ask(connect("192.0.2.7"), "{'type':'hello','token':'" + bob.token + "'}")["player"].text();
  restart();
  const JsonValue told = ask(connect_operator(), "{'type':'player','player':'" + id + "'}");
  EXPECT_EQ(told["last_address"].text(), "192.0.2.7");
  EXPECT_EQ(told["signed_up"].integer(), unix_ms(now));
  ASSERT_EQ(logged.size(), 1U);
  EXPECT_EQ(logged[0], json("{'event':'player_signed_in','player':'" + id + "'}"));
}

}  // namespace
}  // namespace dicehall
