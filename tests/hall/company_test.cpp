#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

class Company : public TwoPlayers {
 protected:
  static std::string chat(const std::string& text) {
    return "{'type':'chat','table':$,'text':'" + text + "'}";
  }
  static constexpr const char* rematch = "{'type':'rematch','table':$}";

  void finish_a_game() {
    begin_game(
        "'game':'slop','seats':3,'bots':['simple'],'turn_seconds':9,'practice':{'dice':[[1]]},"
        "'options':{'board':{'ladders':[[1,100]]}}");
    ask(ann, act("roll"));
    heard(bob);
  }
};

TEST_F(Company, ChatReachesTheTableButStaysOutOfItsLog) {
  begin_game();
  EXPECT_EQ(ask(ann, chat("good luck"))["text"].text(), "good luck");
  EXPECT_EQ(heard(bob).at(0)["name"].text(), "Ann");
  EXPECT_THAT(log(), Not(HasSubstr("good luck")));
  EXPECT_EQ(outcome(hello("Cy"), chat("from outside")), "not_seated");
}

TEST_F(Company, ChatIsBoundedAndRateLimitedPerPlayer) {
  begin_game();
  EXPECT_EQ(outcome(ann, chat(std::string(281, 'x'))), "bad_request");
  EXPECT_EQ(outcome(ann, chat("\\u001b[2J")), "bad_request");
  for (int line = 0; line < 20; ++line) ASSERT_EQ(outcome(ann, chat("hi")), "chat");
  const Client again = come_back(ann);
  ask(again, join);
  EXPECT_EQ(outcome(again, chat("hi")), "rate_limited");
  EXPECT_EQ(outcome(bob, chat("hush")), "chat");
}

TEST_F(Company, ARematchSeatsTheSamePlayersUnderTheSameRulesEvenAcrossARestart) {
  finish_a_game();
  const JsonValue asked = ask(bob, rematch);
  EXPECT_EQ(asked["status"].text(), "open");
  EXPECT_EQ(heard(ann).at(0).dump(), json("{'type':'rematch','table':'" + table +
                                          "','seat':1,'next':'" + asked["table"].text() + "'}")
                                         .dump());
  EXPECT_THAT(ask(ann, "{'type':'list'}")["tables"].items(), IsEmpty());
  restart_and_return();
  const JsonValue accepted = ask(ann, rematch);
  EXPECT_EQ(accepted["table"].text(), asked["table"].text());
  EXPECT_EQ(accepted["status"].text(), "playing");
  EXPECT_EQ(accepted["turn_seconds"].integer(), 9);
  EXPECT_EQ(accepted["options"]["board"]["ladders"].dump(), "[[1,100]]");
  std::string order;
  for (const JsonValue& seat : accepted["seats"].items()) order += seat["name"].text() + ";";
  EXPECT_EQ(order, "Bob;House (simple);Ann;") << "whoever went first goes last";
}

TEST_F(Company, AnOfferIsInEveryLaterJoinedAndKeepsItsSeats) {
  finish_a_game();
  const std::string offer = ask(bob, rematch)["table"].text();
  EXPECT_EQ(ask(ann, watch)["rematch"].text(), offer);
  restart_and_return();
  const Client stranger = hello("Cy");
  EXPECT_EQ(ask(stranger, watch)["rematch"].text(), offer);
  const std::string finished = std::exchange(table, offer);
  EXPECT_EQ(outcome(stranger, join), "table_full");
  EXPECT_EQ(ask(ann, join)["rematch_of"].text(), finished);
}

TEST_F(Company, AnOfferGoesSoonAfterItsMakerAndCanBeMadeAgain) {
  finish_a_game();
  const std::string offer = ask(bob, rematch)["table"].text();
  ask(ann, "{'type':'watch','passive':true,'table':'" + offer + "'}");
  advance(std::chrono::minutes(5));
  drop(bob);
  advance(std::chrono::seconds(29));
  EXPECT_EQ(heard(ann).back()["type"].text(), "presence");
  advance(std::chrono::seconds(1));
  EXPECT_EQ(heard(ann).at(0)["outcome"]["reason"].text(), "cancelled");
  EXPECT_NE(ask(ann, rematch)["table"].text(), offer);
}

TEST_F(Company, OneWhoWatchesAnOfferPassivelyStillHearsTheFinishedTable) {
  finish_a_game();
  const std::string offer = ask(bob, rematch)["table"].text();
  ask(ann, "{'type':'watch','passive':true,'table':'" + offer + "'}");
  EXPECT_EQ(outcome(ann, chat("In a minute")), "chat");
}

TEST_F(Company, ARematchOfAnOfferThatWasCalledOffHasASeatForTheOther) {
  finish_a_game();
  table = ask(bob, rematch)["table"].text();
  ask(ann, leave);
  table = ask(bob, rematch)["table"].text();
  EXPECT_EQ(ask(ann, join)["status"].text(), "playing");
}

TEST_F(Company, TheHostOfACompetitionCannotCallItsPlayersRematchOff) {
  const Client host = hello("Host");
  const std::string player = create(ann)["creator"].text();
  const std::string other = create(bob)["creator"].text();
  create(host, "'game':'slop','players':['" + player + "','" + other + "']");
  ask(ann, join);
  ask(bob, join);
  ask(connect_operator(), "{'type':'close','table':$}");
  table = ask(ann, rematch)["table"].text();
  ask(host, watch);
  ask(host, leave);
  EXPECT_EQ(ask(bob, join)["status"].text(), "playing");
}

TEST_F(Company, AChuckALuckRematchWaitsForTheOthersOrForAStart) {
  for (const bool ann_comes : {true, false}) {
    begin_game("'game':'chuck','seats':4,'options':{'rounds':1}");
    ask(ann, act("roll"));
    ask(bob, act("roll"));
    const JsonValue offer = ask(bob, rematch);
    EXPECT_EQ(offer["status"].text(), "open");
    table = offer["table"].text();
    EXPECT_EQ(outcome(bob, act("roll")), "not_your_turn");
    EXPECT_EQ(outcome(bob, "{'type':'start','table':$}"), "illegal_action") << "Ann hosts";
    if (!ann_comes) drop(ann);
    const JsonValue begun = ann_comes ? ask(ann, join) : ask(bob, "{'type':'start','table':$}");
    EXPECT_EQ(begun["waiting"].items().size(), ann_comes ? 2U : 1U);
    restart_and_return();
    EXPECT_EQ(ask(hello("Cy"), join)["status"].text(), "playing");
    EXPECT_THAT(replay_log("log", log()), HasSubstr("OK: "));
  }
}

TEST_F(Company, AReloadGetsTheLatestUpdatesAndTwentyLinesOfChat) {
  begin_game("'game':'chuck'");
  for (int line = 1; line <= 21; ++line) {
    ask(line % 2 == 0 ? ann : bob, chat(std::to_string(line)));
    ask(ann, act("clear"));
  }
  const Client again = come_back(ann);
  EXPECT_FALSE(ask(again, join).find("chat"));
  const auto lines = ask(again, "{'type':'join','table':$,'recent':2}")["chat"].items();
  ASSERT_EQ(lines.size(), 20U);
  EXPECT_EQ(lines.front()["text"].text(), "2");
  const auto updates = heard(again);
  ASSERT_EQ(updates.size(), 2U);
  EXPECT_EQ(updates.back()["seq"].integer(), 22);
}

TEST_F(Company, ThoseWhoMoveUpAtAStartAreNotSaidToLeave) {
  create(ann, "'game':'slop','seats':3");
  ask(bob, join);
  ask(ann, leave);
  ask(bob, "{'type':'start','table':$,'bots':['simple']}");
  const std::string story = replay_log("log", log());
  EXPECT_THAT(story, HasSubstr("The game starts with 2 seats.\nHouse (simple) sits down.\n"));
  EXPECT_THAT(story, Not(HasSubstr("Bob leaves")));
}

TEST_F(Company, APreviewShowsWhereEachRollOfTheNextSeatLeads) {
  begin_game(
      "'game':'slop','practice':{'dice':[[5]]},"
      "'options':{'board':{'snakes':[[30,1],[3,2]],'ladders':[[4,14]]}}");
  const std::string preview = "{'type':'preview','table':$}";
  EXPECT_EQ(outcome(ann, preview), "illegal_action");
  ask(ann, act("roll"));
  const JsonValue shown = ask(ann, preview);
  EXPECT_EQ(shown["seat"].integer(), 1);
  std::string ends;
  for (const JsonValue& roll : shown["rolls"].items())
    ends += roll["square"].dump() + ":" + roll["if_kept"].dump() + "/" + roll["if_toggled"].dump() +
            " ";
  EXPECT_EQ(ends, "1:1/30 2:2/3 3:2/3 4:14/4 5:5/5 6:6/6 ");
  const JsonValue knockback = shown["rolls"].items().at(4);
  EXPECT_EQ(knockback["own_if_kept"].dump() + "/" + knockback["own_if_toggled"].dump(), "14/4");
}

TEST_F(Company, ARematchIsForThePlayersOfAFinishedGame) {
  begin_game();
  EXPECT_EQ(outcome(ann, rematch), "illegal_action");
  finish_a_game();
  EXPECT_EQ(outcome(hello("Cy"), rematch), "not_seated");
}

TEST_F(Company, ARematchThatWasGivenUpCanBeAskedForAgain) {
  finish_a_game();
  const std::string first = ask(bob, rematch)["table"].text();
  ask(bob, "{'type':'leave','table':'" + first + "'}");
  const std::string second = ask(ann, rematch)["table"].text();
  EXPECT_NE(second, first);
  EXPECT_EQ(ask(bob, rematch)["table"].text(), second);
}

}  // namespace
}  // namespace dicehall
