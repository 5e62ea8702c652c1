#include "common/text/text.hpp"
#include "server/dice/practice_dice.hpp"
#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

Action holding(const std::vector<int>& places) {
  return Action{"roll"}.with("hold", places);
}

TEST(Yacht, EveryThrowHasItsPointsInEveryBox) {
  const auto cases = lines_of(read_case("yacht.jsonl"));
  ASSERT_GE(cases.size(), 252);
  for (const std::string& line : std::span(cases).first(252)) {
    const JsonValue expected = JsonValue::parse(line);
    std::vector<int> dice = expected["dice"].integers();
    std::ranges::rotate(dice, dice.begin() + 2);
    TestGame yacht("yacht", json("{}"), 1);
    yacht.act(0, holding({}), dice);
    const auto boxes = yacht.moves(0, "score");
    ASSERT_EQ(boxes.size(), 12);
    for (const auto& [box, points] : boxes)
      EXPECT_EQ(points, expected[JsonValue::parse(box).text()].integer()) << box << line;
  }
}

TEST(Yacht, HeldDiceKeepTheirPlacesAndOnlyTheNewOnesAreTold) {
  TestGame yacht("yacht", json("{}"), 2);
  EXPECT_EQ(yacht.state(),
            json("{'dice':null,'sheets':[{},{}],'throws':3,'totals':[0,0],'turn':0}"));
  yacht.act(0, Action{"roll"}, {1, 2, 3, 4, 5});
  EXPECT_EQ(yacht.act(0, holding({3, 1}), {6, 6, 1}),
            json("[{'type':'rolled','seat':0,'dice':[6,6,1]}]"));
  EXPECT_THAT(yacht.state()["dice"].integers(), ElementsAre(6, 2, 6, 4, 1));
}

TEST(Yacht, OnlyWholeLegalMovesAreListedAndAccepted) {
  TestGame yacht("yacht", json("{}"), 2);
  const auto refusal = [&](const Action& action) {
    return failure_of([&] { yacht.act(0, action); });
  };
  EXPECT_EQ(refusal(holding({0})),
            "illegal_action: you cannot roll with [0] now; you may with: []");
  EXPECT_THAT(refusal(Action{"score"}.with("box", "ones")), StartsWith("illegal_action"));
  yacht.act(0, holding({}), {1, 1, 1, 1, 2});
  EXPECT_EQ(yacht.moves(0, "roll").size(), 31);
  EXPECT_THAT(refusal(holding({0, 1, 2, 3, 4})), StartsWith("illegal_action"));
  EXPECT_THAT(refusal(holding({5})), StartsWith("illegal_action"));
  EXPECT_THAT(refusal(holding({1, 1})), HasSubstr("is there twice"));
  yacht.act(0, holding({0, 1, 2, 3}), {2});
  yacht.act(0, holding({0, 1, 2, 3}), {3});
  EXPECT_THAT(yacht.game->actions(Seat{0}), ElementsAre("score"));
  yacht.act(0, Action{"score"}.with("box", "yacht"));
  EXPECT_EQ(yacht.state()["sheets"], json("[{'yacht':0},{}]"));
  EXPECT_THAT(refusal(holding({})), StartsWith("not_your_turn"));
}

TEST(Yacht, TwelveTurnsEachEndItAndTiesShare) {
  TestGame yacht("yacht", json("{}"), 2);
  for (const auto& row : built_in_game("yacht").view->rows) {
    for (const std::size_t seat : {0, 1}) {
      ASSERT_FALSE(yacht.game->over());
      yacht.act(seat, holding({}), {6, 6, 6, 6, 6});
      yacht.act(seat, Action{"score"}.with("box", row.row));
    }
  }
  EXPECT_THAT(yacht.game->winners(), ElementsAre(Seat{0}, Seat{1}));
  EXPECT_THAT(yacht.game->scores(), ElementsAre(134, 134));
}

TEST(Yacht, TheHouseAveragesAtLeast145) {
  const std::int64_t games = number_from_environment("DICEHALL_YACHT_GAMES", 200);
  PracticeDice dice({.seed = 1});
  double total = 0;
  for (std::int64_t played = 0; played < games; ++played) {
    const auto game = built_in_game("yacht").create(json("{}"), 1);
    for (JsonWriter events; !game->over(); events = JsonWriter())
      game->play(Seat{0}, game->house_move(Seat{0}, "skipper", nullptr, {}).value(), dice, events);
    total += game->scores().at(0).value();
  }
  RecordProperty("average", std::to_string(total / static_cast<double>(games)));
  EXPECT_GE(total / static_cast<double>(games), 145);
}

}  // namespace
}  // namespace dicehall
