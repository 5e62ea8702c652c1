#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

class Limits : public TwoPlayers {
 protected:
  void set(std::size_t HallSettings::*limit, std::size_t value) {
    settings.*limit = value;
    restart_and_return();
  }

  static constexpr const char* list = "{'type':'list'}";
  static constexpr const char* new_table = "{'type':'create','game':'chuck'}";
};

TEST_F(Limits, RequestsComeInBurstsOfTwiceTheRateAndTheWaitIsExact) {
  set(&HallSettings::requests_per_second, 5);
  for (int i = 1; i < 10; ++i) ASSERT_EQ(outcome(ann, list), "tables");
  const Duration wait(ask(ann, list)["retry_after_ms"].integer());
  EXPECT_EQ(wait.count(), 200);
  EXPECT_EQ(outcome(bob, list), "tables");
  advance(wait);
  EXPECT_EQ(outcome(ann, list), "tables");
}

TEST_F(Limits, NewPlayersAreCountedPerAddress) {
  set(&HallSettings::signups_per_hour, 1);
  hello("Cy");
  EXPECT_EQ(outcome(connect(), "{'type':'hello','name':'Di'}"), "rate_limited");
  EXPECT_EQ(outcome(connect("elsewhere"), "{'type':'hello','name':'Di'}"), "welcome");
}

TEST_F(Limits, NewNamesAreCountedPerPlayerAndBarNoNeighbour) {
  settings.chats_per_minute = 2;
  set(&HallSettings::signups_per_hour, 1);
  for (const char* answer : {"renamed", "renamed", "rate_limited"})
    EXPECT_EQ(outcome(ann, "{'type':'rename','name':'Anna'}"), answer);
  EXPECT_EQ(outcome(connect(), "{'type':'hello','name':'Di'}"), "welcome");
}

TEST_F(Limits, AGuesserLearnsNothingMoreButKeepsItsTokenAndItsTables) {
  set(&HallSettings::guesses_per_hour, 1);
  create(ann, "'game':'slop','private':true");
  EXPECT_EQ(outcome(bob, "{'type':'watch','table':'AAAA-AAAA'}"), "no_such_table");
  EXPECT_EQ(outcome(bob, "{'type':'watch','table':'AAAA-AAAB'}"), "rate_limited");
  EXPECT_EQ(outcome(bob, watch), "rate_limited");
  EXPECT_EQ(outcome(come_back(ann), join), "joined");
}

TEST_F(Limits, AGuesserBarsNoNeighbourFromATableOrFromThePassword) {
  settings.password = "swordfish";
  set(&HallSettings::guesses_per_hour, 20);
  create(ann, "'game':'slop','private':true");
  for (int guess = 0; guess < 30; ++guess) ask(bob, "{'type':'watch','table':'AAAA-AAAA'}");
  EXPECT_EQ(outcome(bob, join), "rate_limited");
  const Client cy = connect();
  EXPECT_EQ(outcome(cy, "{'type':'hello','name':'Cy','password':'swordfish'}"), "welcome");
  EXPECT_EQ(outcome(cy, "{'type':'join','table':'AAAA-AAAA'}"), "no_such_table") << "a slip";
  EXPECT_EQ(outcome(cy, join), "joined");
}

TEST_F(Limits, WrongPasswordsBarAnAddressOfStrangersAndOnlySlowOneWithAMember) {
  settings.password = "swordfish";
  set(&HallSettings::guesses_per_hour, 2);
  const auto hello_with = [](const std::string& password) {
    return "{'type':'hello','name':'Cy','password':'" + password + "'}";
  };
  for (const char* address : {"here", "outside"}) {
    for (const char* code : {"bad_password", "bad_password", "rate_limited"})
      EXPECT_EQ(outcome(connect(address), hello_with("guess")), code);
  }
  EXPECT_EQ(outcome(connect("outside"), hello_with("swordfish")), "rate_limited");
  for (int guess = 0; guess < 200; ++guess) post(connect(), hello_with("guess"));
  const Client cy = connect();
  post(cy, hello_with("swordfish"));
  advance(std::chrono::seconds(4));
  EXPECT_THAT(heard(cy), IsEmpty()) << "no more than 35 tries a second";
  advance(std::chrono::seconds(2));
  EXPECT_EQ(heard(cy).at(0)["type"].text(), "welcome");
}

TEST_F(Limits, APlayerSitsAtOnlySoManyTablesAndCannotHoardDesertedOnes) {
  set(&HallSettings::tables_per_player, 1);
  create(bob, "'game':'chuck'");
  EXPECT_EQ(outcome(bob, new_table), "too_many_tables");
  ask(bob, leave);
  create(bob, "'game':'chuck'");
  EXPECT_EQ(ask(ann, list)["tables"].items().size(), 1U);
  ask(ann, new_table);
  EXPECT_EQ(outcome(ann, join), "too_many_tables");
}

TEST_F(Limits, TablesAreLimitedInAll) {
  set(&HallSettings::max_tables, 1);
  create(ann);
  EXPECT_EQ(outcome(bob, new_table), "too_many_tables");
}

TEST_F(Limits, AConnectionHearsOnlySoManyTables) {
  set(&HallSettings::tables_per_connection, 1);
  create(ann);
  ask(bob, new_table);
  EXPECT_EQ(outcome(bob, watch), "too_many_tables");
}

TEST_F(Limits, ATableIsClosedAfterSoManyUpdates) {
  set(&HallSettings::updates_per_table, 2);
  begin_game();
  ask(ann, act("roll"));
  advance({});
  EXPECT_EQ(heard(ann).at(0)["events"].items().at(0)["reason"].text(), "too_long");
}

TEST_F(Limits, ZeroLiftsALimit) {
  const std::string long_name = "{'type':'hello','name':'" + std::string(33, 'x') + "'}";
  EXPECT_EQ(outcome(connect(), long_name), "bad_request");
  set(&HallSettings::max_name_characters, 0);
  EXPECT_EQ(outcome(connect(), long_name), "welcome");
}

}  // namespace
}  // namespace dicehall
