// Chat is a record.

#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Chat : public TwoPlayers {
 protected:
  Chat() {
    settings.chats_per_minute = 0;
    settings.requests_per_second = 0;
    restart_and_return();
    begin_game("'game':'slop','turn_seconds':0");
    bobs_id = ask(ann, join)["seats"].items().at(1)["player"].text();
  }

  JsonValue say(const Client& client, const std::string& text) {
    return ask(client, "{'type':'chat','table':$,'text':'" + text + "'}");
  }

  static std::vector<std::string> numbered(const JsonValue& lines) {
    std::vector<std::string> texts;
    for (const JsonValue& line : lines.items())
      texts.push_back(line["number"].dump() + " " + line["text"].text());
    return texts;
  }

  std::vector<std::string> after_a_reload() {
    return numbered(ask(come_back(ann), "{'type':'watch','table':$,'since':0}")["chat"]);
  }

  std::vector<std::string> in_a_report() {
    EXPECT_EQ(outcome(ann, "{'type':'report','table':$,'player':'" + bobs_id + "'}"), "reported");
    return numbered(
        ask(connect_operator(), "{'type':'reports'}")["reports"].items().back()["chat"]);
  }

  std::string bobs_id;
};

TEST_F(Chat, LinesThatRepeatHaveNumbersOfTheirOwnAndOutlastARestart) {
  EXPECT_EQ(say(ann, "gg")["number"].integer(), 1);
  say(bob, "gg");
  restart_and_return();
  ask(bob, join);
  say(bob, "gg");
  EXPECT_THAT(after_a_reload(), ElementsAre("1 gg", "2 gg", "3 gg"));
}

TEST_F(Chat, AReportHasItsEvidenceAfterTheTableHasLeftMemory) {
  say(bob, "Rude words");
  ask(connect_operator(), "{'type':'close','table':$}");
  drop(bob);
  drop(ann);
  advance(1s);
  ASSERT_EQ(hall->counts().tables_in_memory, 0U);
  ann = come_back(ann);
  ask(ann, watch);
  EXPECT_THAT(in_a_report(), ElementsAre("1 Rude words"));
}

TEST_F(Chat, NoFloodPushesTheReportedPlayersLinesOutOfAReport) {
  say(bob, "Rude words");
  for (int line = 0; line < 30; ++line) say(ann, "noise");
  const auto lines = in_a_report();
  ASSERT_EQ(lines.size(), 21U);
  EXPECT_EQ(lines.front(), "1 Rude words");
  EXPECT_EQ(lines.back(), "31 noise");
}

TEST_F(Chat, ATableStoresOnlySoManyLines) {
  say(bob, "first");
  say(bob, "second");
  for (int line = 1; line < ChatLine::max_stored; ++line)
    post(ann, "{'type':'chat','table':$,'text':'noise'}");
  settle();
  EXPECT_EQ(in_a_report().front(), "2 second");
}

TEST_F(Chat, ThoseStillAtAFinishedGameCanChatAndReport) {
  const Client glancing = hello("Cy");
  ask(glancing, "{'type':'watch','table':$,'passive':true}");
  ask(connect_operator(), "{'type':'close','table':$}");
  advance(1h);
  heard(ann);
  EXPECT_EQ(say(bob, "Rude words")["type"].text(), "chat");
  EXPECT_EQ(heard(ann).at(0)["text"].text(), "Rude words");
  EXPECT_THAT(in_a_report(), ElementsAre("1 Rude words"));
  drop(ann);
  drop(bob);
  advance(10min);
  EXPECT_EQ(hall->counts().tables_in_memory, 0U);
}

TEST_F(Chat, AConnectionKeepsOnlyAFewFinishedTablesInMemory) {
  std::vector<std::string> tables;
  while (tables.size() < 20) tables.push_back(create(ann)["table"].text());
  for (const std::string& each : tables)
    ask(connect_operator(), "{'type':'close','table':'" + each + "'}");
  advance(11min);
  EXPECT_EQ(hall->counts().tables_in_memory - hall->counts().unfinished_tables, 8U);
}

TEST_F(Chat, DeletingAPlayerTakesTheirLinesAndNoNumberIsUsedAgain) {
  say(ann, "Hello");
  say(bob, "Secret words");
  ask(connect_operator(), "{'type':'delete','player':'" + bobs_id + "'}");
  EXPECT_THAT(after_a_reload(), ElementsAre("1 Hello"));
  restart();
  ann = come_back(ann);
  ask(ann, join);
  say(ann, "Gone?");
  EXPECT_THAT(after_a_reload(), ElementsAre("1 Hello", "3 Gone?"));
  for (const ChatLine& line : store->queries().chat(TableId::parse(table).value(), {}))
    EXPECT_THAT(line.name + line.text, Not(testing::AnyOf(HasSubstr("Bob"), HasSubstr("Secret"))));
}

TEST_F(Chat, WhereItIsDamagedItIsRefusedAndTheGameGoesOn) {
  restart([](Recovered& recovered) { recovered.live_tables.at(0).is_chat_damaged = true; });
  ann = come_back(ann);
  ask(ann, join);
  EXPECT_EQ(say(ann, "Hello")["code"].text(), "damaged");
  EXPECT_EQ(outcome(ann, act("roll")), "update");
}

TEST_F(Chat, APlayerWhoTakesTheOpponentsNameStillChatsUnderTheirOwn) {
  ask(bob, "{'type':'rename','name':'Ann'}");
  EXPECT_EQ(say(bob, "I resign")["name"].text(), "Bob");
}

TEST_F(Chat, ANameThatTheOperatorHasTakenAwayDoesNotComeBackAtARestart) {
  say(bob, "Hello");
  ask(connect_operator(), "{'type':'rename','player':'" + bobs_id + "','name':'Robert'}");
  restart_and_return();
  EXPECT_EQ(ask(ann, "{'type':'join','table':$,'recent':1}")["chat"].items().at(0)["name"].text(),
            "Robert");
}

}  // namespace
}  // namespace dicehall
