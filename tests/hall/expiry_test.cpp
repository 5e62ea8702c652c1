// What is forgotten, and what is not.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

class Expiring : public TwoPlayers {
 protected:
  /// Ann and Bob play a rated game, Cy a casual one, and Di makes a key. Ed only says hello.
  void fill_the_hall_and_leave() {
    for (const Client& player : {ann, bob}) ask(player, "{'type':'queue'}");
    advance(1s);
    rated = table = heard(bob).back()["table"].text();
    ask(bob, leave);
    cy = hello("Cy");
    casual = create(cy, "'game':'chuck','options':{'rounds':1}")["table"].text();
    ask(cy, act("roll"));
    di = hello("Di");
    key = ask(di, "{'type':'recovery_key'}")["key"].text();
    cup = table = ask(di, "{'type':'create_tournament','name':'Cup'}")["table"].text();
    ask(di, "{'type':'call_off','table':$}");
    ed = hello("Ed");
    for (const Client& client : {ann, bob, cy, di, ed}) drop(client);
  }

  std::optional<Account> account_of(const Client& client) {
    return store->queries().player_with_token(sha256(client.token));
  }

  bool has_log(const std::string& id) {
    table = id;
    return !log().empty();
  }

  Client cy, di, ed;
  std::string key, rated, casual, cup;
};

TEST_F(Expiring, ASummerHolidayTakesOnlyAddressesCasualLogsAndGuestsWithNothingToLose) {
  fill_the_hall_and_leave();
  leap(days(29));
  EXPECT_TRUE(account_of(ed) && has_log(casual));
  EXPECT_EQ(account_of(ann).value().address, "here");
  leap(days(400));
  EXPECT_FALSE(account_of(ed) || has_log(casual));
  EXPECT_TRUE(has_log(rated) && has_log(cup));
  EXPECT_EQ(account_of(ann).value().address, "");
  EXPECT_EQ(ask(connect(), "{'type':'hello','code':'" + key + "'}")["name"].text(), "Di");
  EXPECT_GT(ask(come_back(ann), "{'type':'leaderboard'}")["you"]["rating"].integer(), 1500);
  EXPECT_EQ(ask(come_back(cy), "{'type':'history'}")["games"].items().at(0)["table"].text(),
            casual);
}

TEST_F(Expiring, AnOperatorCanForgetEverything) {
  settings.forget_after = days(90);
  restart_and_return();
  fill_the_hall_and_leave();
  const PlayerId player = account_of(cy).value().id;
  leap(days(89));
  EXPECT_TRUE(account_of(ann) && account_of(di) && has_log(rated));
  EXPECT_EQ(store->queries().past_games(player, "chuck", INT64_MAX, 9).size(), 1U);
  leap(days(2));
  EXPECT_FALSE(account_of(ann) || account_of(cy) || account_of(di) || has_log(rated) ||
               has_log(cup));
  EXPECT_THAT(store->queries().past_games(player, "chuck", INT64_MAX, 9), IsEmpty());
}

TEST_F(Expiring, AGuestWhoIsNamedAtALastingTableStaysSoThatTheyCanBeDeleted) {
  table = ask(ann, "{'type':'create_tournament','name':'Cup'}")["table"].text();
  ask(bob, watch);
  ask(bob, "{'type':'chat','table':$,'text':'Good luck'}");
  ask(ann, "{'type':'call_off','table':$}");
  for (const Client& guest : {ann, bob}) drop(guest);
  leap(days(31));
  EXPECT_EQ(account_of(ann).value().address, "");
  EXPECT_EQ(account_of(bob).value().address, "");
}

TEST_F(Expiring, AskingForAnExpiredGameIsNoGuess) {
  settings.guesses_per_hour = 1;
  restart_and_return();
  fill_the_hall_and_leave();
  leap(days(31));
  for (int tries = 0; tries < 3; ++tries) {
    EXPECT_FALSE(has_log(casual));
    EXPECT_THAT(ask(come_back(cy), watch)["message"].text(), HasSubstr("has expired"));
  }
  EXPECT_TRUE(has_log(rated));
}

TEST_F(Expiring, ChatGoesWithItsTable) {
  begin_game();
  ask(ann, "{'type':'chat','table':$,'text':'Hello'}");
  ask(connect_operator(), "{'type':'close','table':$}");
  leap(days(31));
  EXPECT_THAT(store->queries().chat(TableId::parse(table).value(), {}), IsEmpty());
  ask(ann, "{'type':'chat','table':$,'text':'Still here'}");
  EXPECT_THAT(store->queries().chat(TableId::parse(table).value(), {}), IsEmpty());
}

}  // namespace
}  // namespace dicehall
