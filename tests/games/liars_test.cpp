#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

class LiarsTable : public TestGame {
 public:
  explicit LiarsTable(const Cups& cups, const std::string& options = "{}")
      : TestGame("liars", json(options), cups.size()) {
    shake_out(cups);
  }

  /// Those without dice have nothing to do. Gives the last one's events.
  JsonValue shake_out(const Cups& cups) {
    next_cups_ = cups;
    JsonValue events;
    for (const Seat seat : first_seats(cups.size())) {
      if (!cups[seat.index].empty()) events = act(seat.index, {"roll"});
    }
    return events;
  }

  JsonValue bid(std::size_t seat, int count, int face) {
    return act(seat, Action{"bid"}.with("count", count).with("face", face));
  }

  std::string refusal_of_bid(std::size_t seat, int count, int face) {
    return failure_of([&] { bid(seat, count, face); });
  }

  Action choice(std::size_t seat, const std::vector<int>& cup) const {
    return game->house_move(Seat{seat}, "odds", nullptr, cup).value();
  }

 private:
  Cups deal(const std::vector<int>& /*counts*/) override { return next_cups_; }

  Cups next_cups_;
};

TEST(LiarsDice, ABidRaisesTheCountOrTheFaceWithinTheDiceInPlay) {
  LiarsTable table({{2, 3}, {4, 5}}, "{'dice':2}");
  EXPECT_TRUE(table.state()["bid"].is_null());
  EXPECT_THAT(table.game->actions(Seat{0}), ElementsAre("bid"));
  EXPECT_THAT(table.game->actions(Seat{1}), IsEmpty());
  table.bid(0, 2, 4);
  EXPECT_EQ(table.state()["bid"], json("{'count':2,'face':4}"));
  for (const auto& [count, face] : {std::pair(2, 4), {2, 3}, {1, 6}, {5, 2}, {3, 1}, {3, 7}})
    EXPECT_THAT(table.refusal_of_bid(1, count, face), StartsWith("illegal_action"));
  table.bid(1, 2, 5);
  table.bid(0, 3, 2);
  table.bid(1, 4, 6);
  EXPECT_THAT(table.game->actions(Seat{0}), ElementsAre("challenge"));
}

TEST(LiarsDice, OnesCountAsAnyFaceOnlyWhereTheyAreWild) {
  for (const bool wild : {true, false}) {
    LiarsTable table({{1, 3}, {3, 5}}, wild ? "{'dice':2}" : "{'dice':2,'wild':false}");
    if (!wild) table.bid(0, 1, 1);
    table.bid(wild ? 0 : 1, 3, 3);
    EXPECT_EQ(table.act(wild ? 1 : 0, {"challenge"}).items().at(1),
              json("{'type':'lifted','dice':[[1,3],[3,5]]}"));
    // The challenger of a true bid, or else the bidder.
    EXPECT_EQ(table.state()["counts"], json("[2,1]"));
    EXPECT_EQ(table.state()["turn"].integer(), 1);
    EXPECT_TRUE(table.state()["bid"].is_null());
  }
}

TEST(LiarsDice, ASeatWithoutDiceIsPassedOverAndTheLastWithDiceWins) {
  LiarsTable table({{2}, {3}, {4}}, "{'dice':1}");
  table.bid(0, 1, 2);
  table.bid(1, 3, 6);
  table.act(2, {"challenge"});
  EXPECT_EQ(table.state()["turn"].integer(), 2);
  EXPECT_THAT(table.game->actions(Seat{1}), IsEmpty());
  EXPECT_EQ(table.shake_out({{5}, {}, {6}}), json("[{'type':'shaken','counts':[1,0,1]}]"));
  table.bid(2, 1, 2);
  table.bid(0, 1, 5);
  table.act(2, {"challenge"});
  EXPECT_THAT(table.game->winners(), ElementsAre(Seat{0}));
}

TEST(LiarsDice, TheHouseCallsWhatIsUnlikelyRaisesWhatItHoldsAndSometimesBluffs) {
  LiarsTable table({{2, 2, 3, 3, 4}, {2, 2, 3, 3, 4}});
  table.bid(0, 5, 6);
  EXPECT_EQ(table.choice(1, {2, 2, 3, 3, 4}).name, "challenge");
  EXPECT_EQ(table.choice(1, {6, 6, 6, 6, 1}).name, "bid");

  const LiarsTable opening({{2, 2, 3, 3, 4}, {2, 2, 3, 3, 4}});
  int bluffs = 0;
  for (int one = 0; one < 108; ++one) {
    std::vector cup{4, 4, 4, 1 + one % 6, 1 + one / 6 % 6};
    std::ranges::rotate(cup, cup.begin() + one / 36);
    bluffs += opening.choice(0, cup)["face"].integer() != 4 ? 1 : 0;
  }
  EXPECT_THAT(bluffs, testing::AllOf(testing::Gt(5), testing::Lt(36)));
}

}  // namespace
}  // namespace dicehall
