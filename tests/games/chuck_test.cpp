#include "server/games/chuck/bets.hpp"
#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

struct ChuckTable : TestGame {
  explicit ChuckTable(std::size_t players, const std::string& options = "{}")
      : TestGame("chuck", json(options), 4) {
    for (const Seat seat : first_seats(players)) game->sit(seat, std::to_string(seat.index));
  }

  JsonValue bet(std::size_t seat, const auto& which) {
    return act(seat, Action{"bet"}.with("bet", which));
  }
  void add(std::int64_t amount) { act(0, Action{"add_credits"}.with("amount", amount)); }
  void lose_a_credit() {
    bet(0, "sixes");
    act(0, {"roll"}, {1, 2, 3});
  }
  JsonValue seat(std::size_t index) const { return state()["seats"].items().at(index); }
  std::int64_t credits(std::size_t index = 0) const { return seat(index)["credits"].integer(); }

  JsonWriter ignored_events;
};

TEST(Chuck, EveryBetPaysAsExpectedOnEveryRoll) {
  const auto rolls = JsonValue::parse(read_case("chuck.json")).items();
  ASSERT_EQ(rolls.size(), 216U);
  for (const JsonValue& roll : rolls) {
    for (std::int64_t number = 1; number <= 9; ++number) {
      ChuckTable table(1);
      table.bet(0, number);
      table.act(0, {"roll"}, roll["dice"].integers());
      ASSERT_EQ(table.credits(), 9 + roll["paid"].integers().at(number - 1))
          << roll.dump() << number;
    }
  }
}

TEST(Chuck, HouseEdgesAreThoseOfTheRules) {
  EXPECT_EQ(chuck::odds_of(chuck::Bet::fours).loss, 10);
  EXPECT_THAT(chuck::odds_of(chuck::Bet::fours).payouts, ElementsAre(2, 3, 11));
  EXPECT_EQ(chuck::odds_of(chuck::Bet::field).loss, 34);
  EXPECT_EQ(chuck::odds_of(chuck::Bet::small).loss, 6);
  EXPECT_EQ(chuck::odds_of(chuck::Bet::large).loss, 6);
}

TEST(Chuck, RepeatingABetOrACancelChangesNothing) {
  ChuckTable table(1);
  table.bet(0, "field");
  EXPECT_EQ(table.bet(0, 7).dump(), "[]");
  EXPECT_EQ(table.act(0, Action{"cancel"}.with("bet", 1)).dump(), "[]");
  EXPECT_THAT(table.seat(0)["bets"].texts(), ElementsAre("field"));
  table.act(0, {"clear"});
  EXPECT_THAT(table.seat(0)["bets"].texts(), IsEmpty());
}

TEST(Chuck, DiceFallWhenAllAreReadyAndEachIsToldItsResult) {
  ChuckTable table(3);
  table.bet(0, "ones");
  table.bet(0, "sixes");
  table.bet(1, "large");
  table.act(0, {"roll"});
  table.act(1, {"roll"});
  EXPECT_TRUE(table.state()["dice"].is_null());
  EXPECT_THAT(failure_of([&] { table.bet(0, "twos"); }), HasSubstr("locked"));
  EXPECT_EQ(
      table.act(2, {"roll"}, {1, 2, 5}).dump(),
      json("[{'type':'ready','seat':2},{'type':'rolled','dice':[1,2,5]},"
           "{'type':'settled','seat':0,'staked':2,'paid':2,'result':'won','winning_bets':['ones']},"
           "{'type':'settled','seat':1,'staked':1,'paid':0,'result':'lost','winning_bets':[]},"
           "{'type':'settled','seat':2,'staked':0,'paid':0,'result':'no_bets','winning_bets':[]}]")
          .dump());
  EXPECT_THAT(table.seat(0)["bets"].texts(), IsEmpty());
}

TEST(Chuck, MoreBetsThanCreditsAreRefusedAndStay) {
  ChuckTable table(1);
  table.lose_a_credit();
  table.lose_a_credit();
  for (std::int64_t number = 1; number <= 9; ++number) table.bet(0, number);
  EXPECT_THAT(failure_of([&] { table.act(0, {"roll"}); }), StartsWith("not_enough_credits"));
  EXPECT_EQ(table.seat(0)["bets"].items().size(), 9U);
}

TEST(Chuck, NegativeCreditsAreIgnoredAndTheBalanceIsCapped) {
  ChuckTable table(1);
  table.add(-3);
  EXPECT_EQ(table.credits(), 10);
  table.add(INT64_MAX);
  table.bet(0, "ones");
  table.act(0, {"roll"}, {1, 1, 1});
  EXPECT_EQ(table.credits(), 1'000'000'000);
}

TEST(Chuck, ResetRestoresTenCreditsAndForgetsBetsAndResult) {
  ChuckTable table(1);
  table.lose_a_credit();
  table.bet(0, "ones");
  table.act(0, {"reset"});
  EXPECT_EQ(table.seat(0).dump(),
            json("{'credits':10,'bets':[],'ready':false,'last':null}").dump());
}

TEST(Chuck, ALateSeatSitsOutWithItsBetsUntilItActs) {
  ChuckTable table(2);
  table.bet(1, "ones");
  EXPECT_FALSE(table.game->awaits(Seat{1}));
  table.act(0, {"roll"});
  table.next_dice = {1, 1, 1};
  table.game->time_out(Seat{1}, table, table.ignored_events);
  table.act(0, {"roll"}, {1, 1, 1});
  EXPECT_EQ(table.state()["round"].integer(), 2);
  EXPECT_EQ(table.credits(1), 10);
  table.bet(1, "twos");
  table.act(0, {"roll"});
  EXPECT_TRUE(table.game->awaits(Seat{1}));
  EXPECT_THAT(table.seat(1)["bets"].texts(), ElementsAre("ones", "twos"));
}

TEST(Chuck, DiceFallWhenTheLastAwaitedSeatLeaves) {
  ChuckTable table(2);
  table.act(0, {"roll"});
  table.next_dice = {3, 3, 4};
  table.game->stand(Seat{1}, table, table.ignored_events);
  EXPECT_THAT(table.state()["dice"].integers(), ElementsAre(3, 3, 4));
}

TEST(Chuck, WithRoundsTheRichestWinAndTiesShare) {
  ChuckTable table(3, "{'rounds':1}");
  table.bet(1, "sixes");
  table.act(0, {"roll"});
  table.act(1, {"roll"});
  table.act(2, {"roll"}, {1, 2, 3});
  EXPECT_TRUE(table.game->over());
  EXPECT_THAT(table.state()["winners"].integers(), ElementsAre(0, 2));
}

TEST(Chuck, WithRoundsThereIsNoTopUpAndLeavingKeepsTheBalance) {
  ChuckTable table(1, "{'rounds':5}");
  table.lose_a_credit();
  EXPECT_THAT(failure_of([&] { table.add(5); }), StartsWith("illegal_action"));
  table.game->stand(Seat{0}, table, table.ignored_events);
  table.game->sit(Seat{2}, "0");
  EXPECT_EQ(table.credits(2), 9);
  EXPECT_THAT(failure_of([] { ChuckTable(1, "{'rounds':5,'top_up':true}"); }),
              HasSubstr("`top_up`"));
}

TEST(Chuck, WhoReturnsToTheirBalanceReturnsToTheirStatistics) {
  ChuckTable table(1, "{'rounds':5}");
  table.lose_a_credit();
  const JsonValue before = table.statistics().items().at(0);
  table.game->stand(Seat{0}, table, table.ignored_events);
  ChuckTable restored(0, "{'rounds':5}");
  restored.game->restore(
      JsonValue::parse(written([&](JsonWriter& out) { table.game->save(out); })));
  restored.game->sit(Seat{0}, "newcomer");
  restored.game->sit(Seat{2}, "0");
  EXPECT_EQ(restored.statistics().items().at(0)["credits"]["lost"].integer(), 0);
  EXPECT_EQ(restored.statistics().items().at(2), before);
  EXPECT_EQ(before["credits"]["lost"].integer(), 1);
}

TEST(Chuck, ATableRemembersOnlySoManyPlayers) {
  ChuckTable table(0, "{'top_up':false}");
  for (int player = 0; player < 256; ++player) {
    table.game->sit(Seat{0}, std::to_string(player));
    table.game->stand(Seat{0}, table, table.ignored_events);
  }
  EXPECT_THAT(failure_of([&] { table.game->sit(Seat{0}, "new"); }), StartsWith("table_full"));
}

TEST(Chuck, ScriptedValueOutsideTheFacesCountsAsOne) {
  Practice practice{.scripts = {{0, 7, 5, -2}}};
  built_in_game("chuck").fit_practice(practice, 8);
  EXPECT_THAT(practice.scripts[0], ElementsAre(1, 1, 5, 1));
}

TEST(Chuck, AResultTellsItsNetAndGoesWhenTheSeatSitsARoundOut) {
  ChuckTable table(2);
  for (const char* bet : {"ones", "fives", "sixes"}) table.bet(0, bet);
  table.act(0, {"roll"});
  table.act(1, {"roll"}, {1, 2, 3});
  EXPECT_EQ(table.seat(0)["last"],
            json("{'dice':[1,2,3],'result':'won','net':-1,'winning_bets':['ones']}"));
  table.act(1, {"roll"});
  table.next_dice = {4, 5, 6};
  table.game->time_out(Seat{0}, table, table.ignored_events);
  EXPECT_TRUE(table.seat(0)["last"].is_null());
}

TEST(Chuck, TheAdviceAtNoCreditsIsNotToCancelSome) {
  for (const auto& [options, advice] :
       {std::pair{"{}", "add credits"}, {"{'top_up':false}", "clear them"}}) {
    ChuckTable table(1, options);
    for (int round = 0; round < 10; ++round) table.lose_a_credit();
    table.bet(0, "ones");
    EXPECT_THAT(failure_of([&] { table.act(0, {"roll"}); }), HasSubstr(advice));
  }
}

/// Seat 0 loses a credit in each of four rounds. Seat 1 comes for the last few, and bets nothing.
std::vector<Seat> winners_when_one_comes_for(int rounds, int version) {
  ChuckTable table(0);
  table.game = built_in_game("chuck").create(json("{'rounds':4}"), 4, version);
  table.game->sit(Seat{0}, "early");
  for (int left = 4; left > 0; --left) {
    if (left == rounds) table.game->sit(Seat{1}, "late");
    if (left <= rounds) table.act(1, {"roll"});
    table.lose_a_credit();
  }
  return table.game->winners();
}

TEST(Chuck, APlayerSeatedForUnderHalfOfTheRoundsCannotWin) {
  EXPECT_THAT(winners_when_one_comes_for(1, 2), ElementsAre(Seat{0}));
  EXPECT_THAT(winners_when_one_comes_for(2, 2), ElementsAre(Seat{1}));
  EXPECT_THAT(winners_when_one_comes_for(1, 1), ElementsAre(Seat{1})) << "under the first rules";
}

TEST(Chuck, ALatecomerIsToldAndRoundsBeforeALeaveCount) {
  ChuckTable table(2, "{'rounds':4}");
  table.act(1, {"roll"});
  table.lose_a_credit();
  table.game->stand(Seat{1}, table, table.ignored_events);
  for (int round = 0; round < 2; ++round) table.lose_a_credit();
  table.game->sit(Seat{1}, "1");
  table.game->sit(Seat{2}, "new");
  EXPECT_FALSE(table.seat(1).find("too_late"));
  EXPECT_TRUE(table.seat(2)["too_late"].boolean());
  for (const Seat seat : first_seats(2)) table.game->stand(seat, table, table.ignored_events);
  EXPECT_EQ(table.act(2, {"roll"}, {1, 2, 3}).items().back(), json("{'type':'too_late','seat':2}"));
  EXPECT_TRUE(table.game->over());
  EXPECT_THAT(table.game->winners(), IsEmpty());
}

}  // namespace
}  // namespace dicehall
