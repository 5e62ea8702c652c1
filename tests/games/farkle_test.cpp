#include "common/text/text.hpp"
#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

Action keeping(const std::string& action, const std::vector<int>& places) {
  return Action{action}.with("keep", places);
}

TEST(Farkle, EveryThrowOffersJustTheSetsThatScore) {
  std::map<std::vector<int>, int> worth;
  for (const std::string& line : lines_of(read_case("farkle.jsonl"))) {
    if (!line.empty())
      worth[JsonValue::parse(line)["kept"].integers()] =
          JsonValue::parse(line)["points"].integer<int>();
  }
  int farkles = 0;
  for (int number = 0; number < 46'656; ++number) {
    std::vector<int> dice;
    for (int rest = number; dice.size() < 6; rest /= 6) dice.push_back(1 + rest % 6);
    if (!std::ranges::is_sorted(dice)) continue;
    std::map<std::string, std::optional<int>> expected;
    for (unsigned set = 1; set < 64; ++set) {
      std::vector<int> places;
      std::vector<int> kept;
      for (int place = 0; place < 6; ++place) {
        if ((set >> place & 1U) == 0) continue;
        places.push_back(place);
        kept.push_back(dice[place]);
      }
      if (worth.contains(kept)) expected[JsonValue::of(places).dump()] = worth[kept];
    }
    TestGame farkle("farkle", json("{}"), 2);
    farkle.act(0, keeping("roll", {}), dice);
    EXPECT_EQ(farkle.moves(0, "roll"), expected);
    EXPECT_EQ(farkle.moves(0, "bank"), expected);
    if (farkle.state()["turn"].integer() == 0) continue;
    do ++farkles;
    while (std::ranges::next_permutation(dice).found);
  }
  EXPECT_EQ(farkles, 1080);
}

TEST(Farkle, OnlyDiceOfOneThrowCombineAndAllSixComeBack) {
  TestGame farkle("farkle", json("{}"), 2);
  farkle.act(0, keeping("roll", {}), {1, 1, 2, 3, 4, 4});
  farkle.act(0, keeping("roll", {0, 1}), {1, 5, 5, 5});
  farkle.act(0, keeping("roll", {0, 1, 2, 3}), {5, 2, 2, 3, 3, 4});
  EXPECT_EQ(farkle.state(),
            json("{'dice':[5,2,2,3,3,4],'kept':[],'pot':800,'scores':[0,0],'turn':0}"));
  EXPECT_THAT(failure_of([&] { farkle.act(0, keeping("bank", {})); }),
              StartsWith("illegal_action"));
  EXPECT_THAT(failure_of([&] {
                farkle.act(0, keeping("bank", {0, 1}));
              }),
              StartsWith("illegal_action"));
  farkle.act(0, keeping("roll", {0}), {2, 2, 3, 3, 4});
  EXPECT_EQ(farkle.state(), json("{'dice':null,'kept':[],'pot':0,'scores':[0,0],'turn':1}"));
}

TEST(Farkle, EachOtherSeatHasOneMoreTurnAndTheHighestWins) {
  TestGame farkle("farkle", json("{'target':500}"), 3);
  for (const int face : {2, 5, 6, 2}) {
    ASSERT_FALSE(farkle.game->over());
    const std::size_t seat = farkle.state()["turn"].integer();
    farkle.act(seat, keeping("roll", {}), {face, face, face, 3, 3, 4});
    farkle.act(seat, keeping("bank", {0, 1, 2}));
  }
  EXPECT_THAT(farkle.game->scores(), ElementsAre(400, 500, 600));
  EXPECT_THAT(farkle.game->winners(), ElementsAre(Seat{2}));
}

TEST(Farkle, EndsWithNoWinnerAfter10000Turns) {
  TestGame farkle("farkle", json("{}"), 2);
  for (std::size_t turn = 0; turn < 9999; ++turn)
    farkle.act(turn % 2, Action{"roll"}, {2, 2, 3, 3, 4, 6});
  EXPECT_EQ(farkle.act(1, Action{"roll"}, {2, 2, 3, 3, 4, 6}).items().back(),
            json("{'type':'drawn','turns':10000}"));
  EXPECT_TRUE(farkle.game->over());
  EXPECT_THAT(farkle.game->winners(), IsEmpty());
}

}  // namespace
}  // namespace dicehall
