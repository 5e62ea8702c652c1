#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

struct PigTable : TestGame {
  explicit PigTable(const std::string& options = "{}", std::size_t seats = 2)
      : TestGame("pig", json(options), seats) {}

  void rolls(std::size_t seat, const std::vector<int>& faces) {
    for (const int face : faces) act(seat, {"roll"}, {face});
  }

  std::string choice_of(std::string_view strategy) const {
    return game->choose(Seat{0}, strategy, nullptr).value().name;
  }
};

TEST(Pig, HoldingBanksThePotAndPassesTheTurn) {
  PigTable table("{}", 3);
  table.rolls(0, {2, 6});
  EXPECT_EQ(table.state(), json("{'turn':0,'scores':[0,0,0],'pot':8}"));
  EXPECT_EQ(table.act(0, {"hold"}), json("[{'type':'banked','seat':0,'points':8,'score':8}]"));
  EXPECT_EQ(table.state(), json("{'turn':1,'scores':[8,0,0],'pot':0}"));
}

TEST(Pig, AOneLosesThePotButNotTheScore) {
  PigTable table;
  table.rolls(0, {5});
  table.act(0, {"hold"});
  table.rolls(1, {1});
  table.rolls(0, {4, 1});
  EXPECT_EQ(table.state(), json("{'turn':1,'scores':[5,0],'pot':0}"));
  EXPECT_EQ(table.statistics().items().at(0),
            json("{'rolled':{'1':1,'2':0,'3':0,'4':1,'5':1,'6':0},'turns':{'banked':1,'lost':1}}"));
}

TEST(Pig, AnEmptyPotCannotBeHeld) {
  EXPECT_THAT(failure_of([] { PigTable().act(0, {"hold"}); }), StartsWith("illegal_action"));
}

TEST(Pig, OnlyBankedPointsWin) {
  PigTable table("{'target':10}");
  table.rolls(0, {6, 4});
  EXPECT_FALSE(table.game->over());
  EXPECT_EQ(table.act(0, {"hold"}).items().back(), json("{'type':'won','seat':0}"));
  EXPECT_THAT(table.game->winners(), ElementsAre(Seat{0}));
}

TEST(Pig, TenThousandTurnsEndItWithNoWinner) {
  PigTable table;
  for (std::size_t turn = 0; turn < 9'999; ++turn) table.rolls(turn % 2, {1});
  EXPECT_EQ(table.act(1, {"roll"}, {1}).items().back(), json("{'type':'drawn','turns':10000}"));
  EXPECT_TRUE(table.game->over());
  EXPECT_THAT(table.game->winners(), IsEmpty());
}

TEST(Pig, TheTargetIsFromTenToAThousand) {
  for (const char* options : {"{'target':9}", "{'target':1001}"})
    EXPECT_THAT(failure_of([&] { PigTable table(options); }), HasSubstr("from 10 to 1000"));
}

TEST(Pig, EachStrategyHoldsAtItsNumber) {
  const auto choices_after = [](const std::vector<int>& faces) {
    PigTable table;
    table.rolls(0, faces);
    return table.choice_of("hold20") + " " + table.choice_of("hold25");
  };
  EXPECT_EQ(choices_after({6, 6, 5, 2}), "roll roll");
  EXPECT_EQ(choices_after({6, 6, 6, 2}), "hold roll");
  EXPECT_EQ(choices_after({6, 6, 6, 6}), "hold roll");
  EXPECT_EQ(choices_after({6, 6, 6, 5, 2}), "hold hold");
}

TEST(Pig, AStrategyHoldsAPotThatWins) {
  PigTable table("{'target':10}");
  table.rolls(0, {6, 4});
  EXPECT_EQ(table.choice_of("hold25"), "hold");
}

}  // namespace
}  // namespace dicehall
