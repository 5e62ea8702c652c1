#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

/// Ann hosts. Whoever goes first wins `quick_slop` with the first roll.
class Evenings : public TwoPlayers {
 protected:
  static constexpr const char* quick_slop =
      "'game':'slop','options':{'board':{'snakes':[],"
      "'ladders':[[1,100],[2,100],[3,100],[4,100],[5,100],[6,100]]}}";
  static constexpr const char* rematch = "{'type':'rematch','table':$}";
  static constexpr const char* start = "{'type':'start','table':$}";
  static constexpr const char* pause = "{'type':'pause','table':$}";
  static constexpr const char* resume = "{'type':'resume','table':$}";

  static std::string pick(const std::string& fields) {
    return "{'type':'rematch','table':$," + fields + "}";
  }

  std::string id_of(const Client& client) {
    const Client twin = connect();
    return ask(twin, "{'type':'hello','token':'" + client.token + "'}")["player"].text();
  }

  std::string unseat(const Client& client) {
    return "{'type':'unseat','table':$,'player':'" + id_of(client) + "'}";
  }

  void play_the_first() {
    begin_game(quick_slop);
    ask(ann, act("roll"));
    first = table;
  }

  /// Sets `table`.
  JsonValue go_on(const std::string& fields = quick_slop) {
    JsonValue next = ask(ann, pick(fields));
    if (next["type"].text() == "update") next = heard(ann).back();  // It has called a game off.
    table = next["table"].text();
    return next;
  }

  static std::string scores_in(const JsonValue& message) {
    std::string text;
    for (const JsonValue& tally : message["evening"]["scores"].items())
      text += tally["name"].text() + " " + tally["wins"].dump() + "/" + tally["games"].dump() + ";";
    return text;
  }

  void TearDown() override { EXPECT_THAT(replay_log("log", log()), HasSubstr("OK: ")); }

  std::string first;
};

TEST_F(Evenings, TheHostsPickCarriesThePlayersTheChatAndTheScoreToAnotherGame) {
  play_the_first();
  ask(bob, "{'type':'chat','table':$,'text':'Again!'}");
  const JsonValue next = go_on("'game':'pig'");
  EXPECT_EQ(heard(bob).back()["next"].text(), table);
  EXPECT_TRUE(next["evening"]["picked"].boolean());
  EXPECT_EQ(next["seat"].integer(), 1) << "who goes first changes";
  restart_and_return();
  const JsonValue arrived = ask(bob, "{'type':'join','table':$,'recent':0}");
  EXPECT_EQ(arrived["game"].text(), "pig");
  EXPECT_EQ(arrived["seat"].integer(), 0);
  EXPECT_EQ(arrived["host"].integer(), 1);
  EXPECT_EQ(arrived["chat"].items().at(0)["text"].text(), "Again!");
  EXPECT_EQ(scores_in(arrived), "Ann 1/1;Bob 0/1;");
}

TEST_F(Evenings, TheFirstLinkLeadsALatecomerToASeatAndAllHearTheSameScore) {
  play_the_first();
  go_on();
  ask(bob, join);
  ask(ann, start);
  ask(bob, act("roll"));
  const std::string third = go_on()["table"].text();
  restart_and_return();
  const Client cy = hello("Cy");
  table = first;
  table = ask(cy, watch)["rematch"].text();
  EXPECT_EQ(table, third);
  EXPECT_EQ(ask(cy, join)["seat"].integer(), 2);
  ask(bob, join);
  ask(ann, start);
  ask(ann, act("roll"));
  for (const Client& player : {bob, cy})
    EXPECT_EQ(scores_in(heard(player).back()), "Ann 2/3;Bob 1/3;Cy 0/1;");
  EXPECT_EQ(scores_in(ask(hello("Dee"), watch)), "Ann 2/3;Bob 1/3;Cy 0/1;");
}

TEST_F(Evenings, OnlyTheHostPicksAndARepeatedPickOpensNothing) {
  play_the_first();
  EXPECT_EQ(outcome(bob, pick("'game':'pig'")), "illegal_action");
  EXPECT_EQ(outcome(ann, pick("'seats':3")), "bad_request");
  EXPECT_EQ(outcome(ann, pick("'game':'liars','seats':7")), "bad_request");
  const std::string next = ask(ann, pick("'game':'pig'"))["table"].text();
  EXPECT_EQ(ask(ann, pick("'game':'pig'"))["table"].text(), next);
  EXPECT_EQ(ask(bob, rematch)["table"].text(), next);
}

TEST_F(Evenings, ThePickOverrulesAnOfferOrAGameUnderWay) {
  play_the_first();
  const std::string offer = ask(bob, rematch)["table"].text();
  go_on("'game':'pig','seats':2");
  EXPECT_EQ(take_count(bob, R"("type":"rematch","table":")" + offer), 1U);
  EXPECT_EQ(ask(bob, join)["status"].text(), "playing");
  const std::string pig = table;
  EXPECT_EQ(outcome(ann, pick("'game':'yacht','options':{'no':1}")), "bad_request");
  EXPECT_EQ(ask(bob, join)["status"].text(), "playing") << "a refused pick calls nothing off";
  EXPECT_EQ(scores_in(go_on("'game':'yacht'")), "Ann 1/1;Bob 0/1;");
  const std::string yacht = std::exchange(table, pig);
  const JsonValue old = ask(bob, watch);
  EXPECT_EQ(old["outcome"]["reason"].text(), "cancelled");
  EXPECT_EQ(old["rematch"].text(), yacht);
}

TEST_F(Evenings, ThePickOverrulesARematchThatIsAskedForInTheSameMoment) {
  play_the_first();
  post(bob, rematch);
  post(ann, pick("'game':'pig'"));
  settle();
  EXPECT_EQ(heard(ann).back()["game"].text(), "pig");
}

TEST_F(Evenings, APickFromAnOfferIsToldAtTheFinishedTableToo) {
  play_the_first();
  table = ask(ann, rematch)["table"].text();
  const std::string picked = go_on()["table"].text();
  EXPECT_EQ(heard(bob).back()["next"].text(), picked);
}

TEST_F(Evenings, TheScoreKeepsTheNameThatTheOperatorHasGiven) {
  play_the_first();
  go_on();
  ask(bob, join);
  ask(connect_operator(), "{'type':'rename','player':'" + id_of(bob) + "','name':'Rob'}");
  hall->save_all();
  settle();
  restart_and_return();
  EXPECT_EQ(scores_in(ask(ann, join)), "Ann 1/1;Rob 0/1;");
}

TEST_F(Evenings, OneWhoGoesHomeFreesTheirSeatAndKeepsTheirScore) {
  play_the_first();
  go_on("'game':'pig','seats':2");
  EXPECT_EQ(outcome(bob, leave), "left");
  restart_and_return();
  ask(ann, join);
  EXPECT_THAT(ask(bob, "{'type':'mine'}")["invitations"].items(), IsEmpty());
  const JsonValue begun = ask(hello("Cy"), join);
  EXPECT_EQ(begun["status"].text(), "playing");
  EXPECT_EQ(scores_in(begun), "Ann 1/1;Bob 0/1;");
}

TEST_F(Evenings, APickedGameHasAnEndAndTooFewSeatsStillHoldTheHost) {
  play_the_first();
  EXPECT_EQ(go_on("'game':'chuck'")["options"]["rounds"].integer(), 6);
  const JsonValue small = go_on("'game':'pig','seats':2,'bots':['hold20']");
  EXPECT_EQ(small["status"].text(), "playing");
  EXPECT_EQ(small["seat"].integer(), 0);
}

TEST_F(Evenings, AHundredTablesOnTheFirstLinkStillLeadsToThePresentOne) {
  play_the_first();
  for (int game = 0; game < 105; ++game) go_on();
  const std::string present = std::exchange(table, first);
  restart_and_return();
  int hops = 0;
  for (; table != present; ++hops) table = ask(bob, watch)["rematch"].text();
  EXPECT_EQ(hops, 2);
}

TEST_F(Evenings, ADeletedPlayersNameAndChatLeaveTheWholeEvening) {
  play_the_first();
  ask(bob, "{'type':'chat','table':$,'text':'Secret'}");
  go_on();
  ask(bob, leave);
  ask(connect_operator(), "{'type':'delete','player':'" + id_of(bob) + "'}");
  for (int visit = 0; visit < 2; ++visit) {
    const std::string seen = ask(ann, "{'type':'join','table':$,'recent':9}").dump() + log();
    EXPECT_THAT(seen, Not(testing::AnyOf(HasSubstr("Bob"), HasSubstr("Secret"))));
    restart();
    ann = come_back(ann);
  }
  EXPECT_EQ(scores_in(go_on()), "Ann 1/1;Deleted player 0/1;");
}

TEST_F(Evenings, AFullTableWaitsForItsHostAndThenForAGuestWhomTheClockWouldPlayFor) {
  create(ann, "'game':'slop','turn_seconds':15");
  drop(ann);
  advance(std::chrono::hours(1));
  EXPECT_EQ(ask(bob, join)["status"].text(), "open");
  advance(std::chrono::hours(1));
  drop(bob);
  restart_and_return();
  ask(ann, join);
  advance(std::chrono::hours(1));
  EXPECT_THAT(heard(ann), IsEmpty());
  ask(bob, join);
  advance({});
  const JsonValue begun = heard(bob).back();
  EXPECT_EQ(begun["waiting"].items().at(0)["deadline"].integer(), unix_ms(now) + 15'000);
}

TEST_F(Evenings, WherePlayersComeAndGoTheClockWaitsForTheHostsFirstVisit) {
  create(ann, "'game':'chuck','turn_seconds':15,'options':{'rounds':3}");
  drop(ann);
  ask(bob, join);
  ask(bob, act("roll"));
  advance(std::chrono::hours(1));
  EXPECT_THAT(heard(bob), IsEmpty());
  const JsonValue back = ask(come_back(ann), join);
  EXPECT_EQ(back["waiting"].items().at(0)["deadline"].integer(), unix_ms(now) + 15'000);
}

TEST_F(Evenings, AnExpiredInvitationSaysSoAndIsNoResult) {
  create(ann);
  drop(ann);
  advance(std::chrono::days(31));
  EXPECT_THAT(ask(bob, join)["message"].text(), HasSubstr("invitation has expired"));
  EXPECT_TRUE(ask(bob, watch)["outcome"]["unplayed"].boolean());
  EXPECT_THAT(ask(come_back(ann), "{'type':'history','all':true}")["games"].items(), IsEmpty());
}

TEST_F(Evenings, APauseStopsThePlayersTheClockAndTheHouseAcrossARestart) {
  begin_game("'game':'chuck','seats':3,'bots':['simple'],'turn_seconds':15");
  EXPECT_EQ(outcome(bob, pause), "illegal_action");
  const JsonValue paused = ask(ann, pause);
  EXPECT_TRUE(paused["paused"].boolean());
  EXPECT_EQ(outcome(ann, pause), "done");
  for (const bool stops_cleanly : {false, true}) {
    if (stops_cleanly) hall->save_all();
    settle();
    restart_and_return();
    ask(ann, join);
    EXPECT_THAT(ask(bob, join)["waiting"].items(), IsEmpty());
    advance(std::chrono::hours(1));
    EXPECT_EQ(ask(bob, join)["seq"].integer(), paused["seq"].integer());
    EXPECT_EQ(outcome(bob, act("roll")), "not_your_turn");
  }
  EXPECT_EQ(outcome(bob, resume), "illegal_action");
  drop(ann);
  EXPECT_FALSE(ask(bob, resume).find("paused")) << "nobody is stuck behind an absent host";
  EXPECT_EQ(outcome(bob, act("roll")), "update");
}

TEST_F(Evenings, TheHouseTakesTheSeatThatTheHostGivesIt) {
  begin_game();
  EXPECT_EQ(outcome(bob, unseat(ann)), "illegal_action");
  EXPECT_EQ(outcome(ann, unseat(ann)), "bad_request");
  const JsonValue taken = ask(ann, unseat(bob));
  EXPECT_TRUE(taken["events"].items().at(0)["by_host"].boolean());
  EXPECT_EQ(taken["events"].items().at(1)["player"].text(), "house");
  EXPECT_EQ(outcome(ann, unseat(bob)), "done");
  EXPECT_EQ(outcome(bob, act("roll")), "not_seated");
}

TEST_F(Evenings, AnUnwantedPlayerCannotSitDownAgainButAnAbsentOneCan) {
  begin_game("'game':'slop','seats':4");
  const Client cy = hello("Cy");
  ask(cy, join);
  drop(cy);
  for (const Client& player : {bob, cy}) ask(ann, unseat(player));
  restart_and_return();
  EXPECT_EQ(outcome(bob, join), "table_full");
  EXPECT_EQ(outcome(come_back(cy), join), "joined");
}

TEST_F(Evenings, TheFirstPlayerHostsOnceTheCreatorHasLeft) {
  begin_game();
  ask(ann, leave);
  EXPECT_EQ(heard(bob).at(1)["host"].integer(), 1);
  EXPECT_EQ(ask(bob, pause)["type"].text(), "update");
}

TEST_F(Evenings, AGuestPicksForAHostWhoHasGoneAndHostsUntilTheySitDownAgain) {
  play_the_first();
  heard(bob);
  drop(ann);
  settle();
  EXPECT_EQ(heard(bob).at(0)["away"].dump(), "[0]");
  const Client cy = hello("Cy");
  for (int game = 0; game < 2; ++game) {
    table = ask(bob, pick(quick_slop))["table"].text();
    ask(cy, join);
    EXPECT_EQ(outcome(cy, start), "illegal_action");
    const JsonValue begun = ask(bob, start);
    EXPECT_EQ(begun["host"], begun["seat"]);
    ask(begun["seat"].integer() == 0 ? bob : cy, act("roll"));
  }
  table = ask(bob, pick(quick_slop))["table"].text();
  const JsonValue back = ask(come_back(ann), join);
  EXPECT_EQ(back["host"], back["seat"]);
}

TEST_F(Evenings, ARatedGameAndACompetitionHaveNoHost) {
  create(ann, "'game':'slop','players':['" + id_of(ann) + "','" + id_of(bob) + "']");
  for (const Client& player : {ann, bob}) ask(player, join);
  EXPECT_EQ(outcome(ann, pause), "illegal_action");
  for (const Client& player : {ann, bob}) ask(player, "{'type':'queue'}");
  advance(std::chrono::seconds(1));
  table = heard(ann).back()["table"].text();
  ASSERT_TRUE(ask(ann, join)["rated"].boolean());
  for (const auto& [player, other] : {std::pair(ann, bob), std::pair(bob, ann)}) {
    for (const std::string& request : {std::string(pause), unseat(other), pick("'game':'pig'")})
      EXPECT_EQ(outcome(player, request), "illegal_action");
  }
}

}  // namespace
}  // namespace dicehall
