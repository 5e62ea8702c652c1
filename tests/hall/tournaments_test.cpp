#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

class Tournaments : public TwoPlayers {
 protected:
  /// Olga organises it, and Ann and Bob enter.
  void announce(const std::string& terms = "") {
    table = code =
        ask(olga, "{'type':'create_tournament','name':'Cup'" + terms + "}")["table"].text();
    for (const Client& player : {ann, bob}) ask(player, "{'type':'enter','table':$}");
  }

  /// Sets `table` to the first game's.
  void begin(const std::string& terms = ",'games_per_pair':1") {
    announce(terms);
    ask(olga, "{'type':'start','table':$}");
    go_to_the_game();
  }

  void go_to_the_game() { table = report()["playing"].items().at(0)["table"].text(); }

  void both_come() {
    for (const Client& player : {ann, bob}) ask(player, join);
  }

  std::string about_it(const std::string& type, const std::string& more = "") const {
    return "{'type':'" + type + "','table':'" + code + "'" + more + "}";
  }

  JsonValue report() {
    advance({});
    return ask(olga, about_it("tournament", ",'cross_table':true"));
  }

  JsonValue row_of(const std::string& name) {
    for (const JsonValue& row : report()["standings"].items()) {
      if (row["name"].text() == name) return row;
    }
    throw std::runtime_error("no row for " + name);
  }

  /// Such as "1-0-0-0", for games won, drawn, lost and absent.
  std::string score_of(const std::string& name) {
    const JsonValue row = row_of(name);
    return row["won"].dump() + "-" + row["drawn"].dump() + "-" + row["lost"].dump() + "-" +
           row["absent"].dump();
  }

  void restart_with_all() {
    restart_and_return();
    olga = come_back(olga);
  }

  std::vector<JsonValue> heard_of_type(const Client& client, const std::string& type) {
    auto messages = heard(client);
    std::erase_if(messages,
                  [&](const JsonValue& message) { return message["type"].text() != type; });
    return messages;
  }

  void TearDown() override {
    for (const std::string& id : {std::string(table), code}) {
      table = id;
      if (!id.empty()) {
        EXPECT_THAT(replay_log("log", log()), HasSubstr("OK: "));
      }
    }
  }

  Client olga = hello("Olga");
  std::string code;
};

TEST_F(Tournaments, TheOrganiserTakesBackOneWhoHasMissedThreeWithTheGamesStillToCome) {
  announce(",'games_per_pair':4,'wait_seconds':60");
  const Client cy = hello("Cy");
  ask(cy, about_it("enter"));
  ask(olga, about_it("start"));
  go_to_the_game();
  const JsonValue absentee = ask(olga, watch)["fixture"]["players"].items().at(0);
  const std::string name = absentee["name"].text();
  const std::map<std::string, Client> all{{"Ann", ann}, {"Bob", bob}, {"Cy", cy}};
  for (int missed = 1; missed <= 3; ++missed) {
    go_to_the_game();
    for (const auto& [one, client] : all) {
      if (one != name) ask(client, join);
    }
    advance(std::chrono::seconds(60));
    EXPECT_EQ(row_of(name)["missed"].integer(), missed);
  }
  EXPECT_EQ(score_of(name), "0-0-8-3");
  const std::string take_back = about_it("enter", ",'player':'" + absentee["player"].text() + "'");
  EXPECT_EQ(outcome(all.at(name), take_back), "illegal_action");
  ask(olga, take_back);
  restart_with_all();
  EXPECT_EQ(score_of(name), "0-0-3-3");
  EXPECT_EQ(row_of(name)["status"].text(), "in");
  EXPECT_EQ(row_of(name)["missed"].integer(), 0);
  ask(come_back(all.at(name)), about_it("withdraw"));
  EXPECT_EQ(outcome(olga, take_back), "illegal_action") << "nobody is forced back";
}

TEST_F(Tournaments, AnEntrantHasOneNameWhichFollowsARenamingUntilTheStart) {
  announce();
  ask(ann, "{'type':'rename','name':'Anna'}");
  ask(olga, about_it("start"));
  ask(ann, "{'type':'rename','name':'Nan'}");
  go_to_the_game();
  const JsonValue joined = ask(ann, join);
  EXPECT_EQ(joined["seats"].items().at(joined["seat"].integer())["name"].text(), "Anna");
  EXPECT_EQ(row_of("Anna")["status"].text(), "in");
}

TEST_F(Tournaments, AFinishedOneStaysInItsOrganisersListButIsNoGameOfTheirs) {
  begin();
  ask(ann, leave);
  ASSERT_EQ(report()["status"].text(), "over");
  restart_with_all();
  const JsonValue held = ask(olga, "{'type':'mine'}")["held"].items().at(0);
  EXPECT_EQ(held["table"].text() + held["name"].text(), code + "Cup");
  EXPECT_THAT(ask(olga, "{'type':'history','all':true}")["games"].items(), IsEmpty());
}

TEST_F(Tournaments, AnEntryIsConfirmedOnceAndALateOneIsToldWhy) {
  announce();
  EXPECT_EQ(ask(ann, about_it("enter"))["entrants"].integer(), 2);
  EXPECT_THAT(ask(ann, "{'type':'mine'}")["tournaments"].texts(), ElementsAre(code));
  EXPECT_THAT(ask(ann, "{'type':'mine'}")["tables"].texts(), IsEmpty());
  EXPECT_EQ(outcome(ann, join), "table_full");
  for (const char* deed : {"start", "call_off"})
    EXPECT_THAT(ask(ann, about_it(deed))["message"].text(), HasSubstr("organiser"));
  ask(olga, about_it("start"));
  EXPECT_THAT(ask(hello("Cy"), about_it("enter"))["message"].text(), HasSubstr("too late"));
}

TEST_F(Tournaments, ItStartsByItselfWhenEnoughHaveEntered) {
  announce(",'starts_with':3");
  const Client bot = connect();
  ask(bot, "{'type':'hello','name':'Bot','bot':true}");
  EXPECT_EQ(report()["status"].text(), "open");
  ask(bot, about_it("enter"));
  EXPECT_EQ(report()["status"].text(), "playing");
  EXPECT_EQ(report()["entrants"].integer(), 3);
  EXPECT_TRUE(row_of("Bot")["bot"].boolean());
}

TEST_F(Tournaments, WhoWithdrawsMayEnterAgainButWhoIsRemovedMayNot) {
  announce();
  const std::string bobs_id = ",'player':" + row_of("Bob")["player"].dump();
  EXPECT_EQ(outcome(ann, about_it("withdraw", bobs_id)), "illegal_action");
  ask(ann, about_it("withdraw"));
  ask(olga, about_it("withdraw", bobs_id));
  restart_with_all();
  EXPECT_EQ(ask(ann, about_it("enter"))["entrants"].integer(), 1);
  EXPECT_THAT(ask(bob, about_it("enter"))["message"].text(), HasSubstr("removed"));
  EXPECT_THAT(ask(olga, about_it("start"))["message"].text(), HasSubstr("two entrants"));
}

TEST_F(Tournaments, AnInvitationNamesTheOpponentAndTheDeadlineAndIsRepeated) {
  begin();
  const JsonValue invited = heard_of_type(ann, "invited").at(0);
  EXPECT_EQ(invited["against"].text(), "Bob");
  EXPECT_EQ(invited["tournament"].text(), code);
  EXPECT_EQ(invited["come_by"].integer() - invited["at"].integer(), 60'000);
  advance(std::chrono::seconds(5));
  EXPECT_EQ(ask(bob, join)["come_by"], invited["come_by"]);
  advance(std::chrono::seconds(5));
  EXPECT_EQ(heard_of_type(ann, "invited").size(), 1U);
  EXPECT_THAT(heard_of_type(bob, "invited"), IsEmpty());
}

TEST_F(Tournaments, WhoDoesNotComeLosesAndTheOtherIsTold) {
  begin();
  ask(ann, join);
  advance(std::chrono::seconds(60));
  const JsonValue ended = heard_of_type(ann, "update").at(0)["outcome"];
  EXPECT_EQ(ended["reason"].text(), "walkover");
  EXPECT_EQ(score_of("Ann") + " " + score_of("Bob"), "1-0-0-0 0-0-1-1");
  EXPECT_EQ(outcome(ann, "{'type':'rematch','table':$}"), "illegal_action");
  const JsonValue missed = ask(bob, "{'type':'history'}")["games"].items().at(0);
  EXPECT_EQ(missed["result"].text(), "lost");
  EXPECT_THAT(missed["against"].texts(), ElementsAre("Ann"));
  EXPECT_EQ(report()["status"].text(), "over");
}

TEST_F(Tournaments, WhoSitsDownAndLeavesLosesEvenToOneWhoHasNotCome) {
  begin();
  ask(ann, join);
  ask(ann, leave);
  EXPECT_EQ(score_of("Ann") + " " + score_of("Bob"), "0-0-1-1 1-0-0-0");
}

TEST_F(Tournaments, WhoLeavesAGameLosesItAtOnceAndTheNextIsOffered) {
  begin(",'games_per_pair':2");
  const JsonValue first = ask(olga, watch)["fixture"]["players"];
  EXPECT_EQ(outcome(olga, leave), "left");  // That calls nothing off.
  both_come();
  heard(ann);
  ask(bob, leave);
  EXPECT_EQ(heard_of_type(ann, "update").at(0)["outcome"]["reason"].text(), "forfeited");
  EXPECT_EQ(score_of("Ann") + " " + score_of("Bob"), "1-0-0-0 0-0-1-0");
  go_to_the_game();
  EXPECT_EQ(ask(ann, join)["fixture"]["players"].items().at(0), first.items().at(1));
}

TEST_F(Tournaments, IfNeitherComesBothLoseAndThreeInARowPutThemOut) {
  begin(",'games_per_pair':20");
  for (int game = 0; game < 3; ++game) {
    EXPECT_EQ(report()["status"].text(), "playing");
    advance(std::chrono::seconds(60));
  }
  EXPECT_EQ(report()["status"].text(), "over");
  EXPECT_EQ(report()["games_void"].integer(), 20);
  EXPECT_EQ(row_of("Ann")["status"].text(), "absent");
  EXPECT_EQ(score_of("Ann"), "0-0-20-3");
}

TEST_F(Tournaments, WhoIsRemovedLosesTheRestButHasMissedOnlyWhatTheyMissed) {
  begin(",'games_per_pair':5");
  ask(ann, join);
  advance(std::chrono::seconds(60));
  ask(olga, about_it("withdraw", ",'player':" + row_of("Bob")["player"].dump()));
  EXPECT_EQ(score_of("Ann") + " " + score_of("Bob"), "5-0-0-0 0-0-5-1");
  restart_with_all();
  EXPECT_EQ(score_of("Bob"), "0-0-5-1");
}

TEST_F(Tournaments, AByeIsAWinThatIsMarked) {
  announce(",'system':'swiss','house':['simple']");
  ask(olga, about_it("start"));
  const JsonValue idle = report()["standings"].items().at(0);
  EXPECT_EQ(idle["won"].integer(), 2);
  EXPECT_EQ(idle["byes"].integer(), 2);
  EXPECT_EQ(report()["standings"].items().at(1)["byes"].integer(), 0);
}

TEST_F(Tournaments, AGameThatEveryoneDesertsIsLostOnTimeAndTheTimeoutsAreShown) {
  begin();
  both_come();
  EXPECT_EQ(outcome(olga, "{'type':'analysis','table':$}"), "illegal_action");
  for (const Client& player : {ann, bob}) drop(player);
  for (int turn = 0; turn < 5; ++turn) advance(settings.turn_time);
  const auto rows = report()["standings"].items();
  EXPECT_EQ(rows.at(0)["timeouts"].integer(), 2);
  EXPECT_EQ(rows.at(1)["timeouts"].integer(), 3);
  EXPECT_EQ(rows.at(1)["lost"].integer(), 1);
}

TEST_F(Tournaments, WithNoClockWhoeverHoldsAGameUpLosesItInTheEnd) {
  begin(",'games_per_pair':1,'turn_seconds':0");
  both_come();
  const std::string first = ask(ann, join)["seats"].items().at(0)["name"].text();
  leap(std::chrono::days(30));
  EXPECT_EQ(score_of(first), "0-0-1-0");
}

TEST_F(Tournaments, ChuckALuckCannotBeStalledByNeverBeingReady) {
  announce(",'games_per_pair':1,'game':'chuck','options':{'rounds':2},'house':['simple']");
  ask(bob, about_it("withdraw"));
  ask(olga, about_it("start"));
  go_to_the_game();
  const JsonValue joined = ask(ann, join);
  const JsonValue turn = joined["waiting"].items().at(joined["seat"].integer());
  EXPECT_EQ(turn["deadline"].integer() - joined["at"].integer(), 180'000);
  advance(2 * settings.turn_time);
  ask(ann, act("bet", ",'bet':'small'"));
  advance(settings.turn_time);
  EXPECT_EQ(score_of("Ann") + " " + score_of("House (simple)"), "0-0-1-0 1-0-0-0");
}

TEST_F(Tournaments, WhoVanishesFromChuckALuckCannotWinBySittingOut) {
  begin(",'games_per_pair':1,'game':'chuck','options':{'rounds':8}");
  both_come();
  ask(ann, act("roll"));
  advance(3 * settings.turn_time);
  EXPECT_EQ(score_of("Ann") + " " + score_of("Bob"), "1-0-0-0 0-0-1-0");
  EXPECT_EQ(row_of("Bob")["timeouts"].integer(), 1);
}

TEST_F(Tournaments, IdleMovesNeitherForceADrawNorKeepAGameGoing) {
  settings.updates_per_table = 40;
  restart_with_all();
  begin(",'game':'chuck','options':{'rounds':8},'turn_seconds':0");
  both_come();
  ask(ann, act("roll"));
  while (score_of("Bob") == "0-0-0-0") ask(bob, act("clear"));
  go_to_the_game();
  both_come();
  ask(ann, act("roll"));
  leap(std::chrono::days(15));
  ask(bob, act("clear"));
  leap(std::chrono::days(15));
  EXPECT_EQ(score_of("Bob"), "0-0-2-0");
}

TEST_F(Tournaments, WhoComesButNeverPlaysIsOutAfterThreeGames) {
  begin(",'games_per_pair':20,'game':'chuck','options':{'rounds':8}");
  for (int game = 0; game < 3; ++game) {
    go_to_the_game();
    both_come();
    ask(ann, act("roll"));
    advance(3 * settings.turn_time);
  }
  EXPECT_EQ(row_of("Bob")["status"].text(), "absent");
  EXPECT_EQ(score_of("Ann"), "20-0-0-0");
}

TEST_F(Tournaments, ItOutlastsTheLimitsOnATablesUpdatesAndOnAnAddresssTables) {
  settings.updates_per_table = 30;
  settings.tables_per_address = 1;
  restart_with_all();
  table = code =
      ask(olga,
          "{'type':'create_tournament','name':'Cup','games_per_pair':20,'house':['simple','never'],"
          "'options':{'dice':10,'board':{}}}")["table"]
          .text();
  ask(olga, about_it("start"));
  for (int tick = 0; tick < 1000 && report()["status"].text() != "over"; ++tick) {
    EXPECT_LE(report()["playing"].items().size(), 1U);
    advance(std::chrono::seconds(1));
  }
  EXPECT_EQ(report()["reason"].text(), "finished");
}

TEST_F(Tournaments, WhoIsRemovedOrDeletedLosesTheRestAndTheOthersPlayOn) {
  announce(",'house':['simple','never'],'options':{'dice':10,'board':{}}");
  ask(olga, about_it("start"));
  ask(olga, about_it("withdraw", ",'player':" + row_of("Ann")["player"].dump()));
  const std::string olgas_id = report()["organiser"]["player"].dump();
  const Client office = connect_operator();
  for (const std::string& id : {row_of("Bob")["player"].dump(), olgas_id})
    EXPECT_EQ(outcome(office, "{'type':'delete','player':" + id + "}"), "done");
  restart();
  olga = hello("Cy");
  for (int tick = 0; tick < 100 && report()["status"].text() != "over"; ++tick)
    advance(std::chrono::seconds(1));
  EXPECT_EQ(report()["games_finished"].integer(), 12);
  EXPECT_EQ(row_of("Ann")["status"].text(), "removed");
  EXPECT_EQ(row_of("Deleted player")["status"].text(), "withdrawn");
  EXPECT_THAT(log() + report().dump(), Not(testing::ContainsRegex("Bob|Olga")));
}

TEST_F(Tournaments, CallingItOffClosesItsGames) {
  begin();
  both_come();
  heard(ann);
  ask(olga, about_it("call_off"));
  EXPECT_EQ(heard_of_type(ann, "update").at(0)["outcome"]["reason"].text(), "cancelled");
  EXPECT_EQ(report()["reason"].text(), "cancelled");
  EXPECT_THAT(report()["playing"].items(), IsEmpty());
}

TEST_F(Tournaments, AGameThatEndedJustBeforeACrashCountsOnce) {
  begin(",'games_per_pair':2");
  both_come();
  post(bob, leave);
  store->commit(*hall->take_work());
  for (int crashes = 0; crashes < 2; ++crashes) {
    restart_with_all();
    EXPECT_EQ(score_of("Ann") + " " + score_of("Bob"), "1-0-0-0 0-0-1-0");
    EXPECT_EQ(report()["playing"].items().size(), 1U);
  }
}

TEST_F(Tournaments, ItsGamesWaitAtTheLimitOnTables) {
  settings.max_tables = 2;
  restart_with_all();
  create(ann, "'game':'chuck'");
  const std::string other = table;
  announce();
  ask(olga, about_it("start"));
  EXPECT_THAT(report()["playing"].items(), IsEmpty());
  table = other;
  ask(connect_operator(), "{'type':'close','table':$}");
  advance(std::chrono::seconds(1));
  EXPECT_EQ(report()["playing"].items().size(), 1U);
}

TEST_F(Tournaments, APlayerTakesPartInSoManyAndAKeyFindsTheSameOne) {
  settings.tournaments_per_player = 1;
  restart_with_all();
  announce(",'key':'k'");
  EXPECT_EQ(ask(olga, "{'type':'create_tournament','name':'Cup','key':'k'}")["table"].text(), code);
  for (const Client& player : {olga, ann})
    EXPECT_EQ(outcome(player, "{'type':'create_tournament','name':'Plate'}"), "too_many_tables");
  ask(ann, about_it("withdraw"));
  EXPECT_EQ(outcome(ann, "{'type':'create_tournament','name':'Plate'}"), "joined");
}

TEST_F(Tournaments, BadTermsNameTheirCause) {
  for (const auto& [terms, cause] : std::map<std::string, std::string>{
           {"'name':' '", "`name` is blank"},
           {"'name':'C','game':'chuck'", "`options.rounds` is needed"},
           {"'name':'C','game':'tournament'", "must be one of"},
           {"'name':'C','options':{'dice':11}", "`options.dice`"},
           {"'name':'C','system':'knockout'", "`system`"},
           {"'name':'C','rounds':3", "only for the Swiss"},
           {"'name':'C','house':['hold20']", "`house`"},
           {"'name':'C','game':'chuck','options':{'rounds':1},'house':['simple','simple']",
            "only one"},
           {"'name':'C','starts_with':1", "`starts_with`"},
           {"'name':'C','organiser':{}", "`organiser`"}}) {
    EXPECT_THAT(ask(ann, "{'type':'create_tournament'," + terms + "}")["message"].text(),
                HasSubstr(cause));
  }
  create(ann);
  EXPECT_THAT(ask(ann, "{'type':'enter','table':$}")["message"].text(),
              HasSubstr("not a tournament"));
}

}  // namespace
}  // namespace dicehall
