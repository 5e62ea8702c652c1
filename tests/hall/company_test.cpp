#include "tests/support/two_players.hpp"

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

TEST_F(Company, ChatReachesTheTableButIsNoUpdateAndIsNotStored) {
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
  EXPECT_TRUE(accepted["seats"].items().at(2)["bot"].boolean());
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
