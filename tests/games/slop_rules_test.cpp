#include "tests/support/slop_rules.hpp"

#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {
namespace {

/// A position set up by hand, with seat 0 to roll.
struct Position {
  Position(const std::string& options, const std::vector<int>& squares, bool reversed = false)
      : rules(rules_with(options, squares.size())) {
    for (std::size_t i = 0; i < squares.size(); ++i) state.positions.at(i) = {squares[i]};
    state.reversed = reversed;
  }

  /// Where the tokens stand afterwards.
  std::vector<int> after(std::vector<int> dice) {
    roll(rules, state, std::move(dice), events);
    std::vector<int> squares;
    for (const Seat seat : first_seats(rules.seats)) squares.push_back(state.position(seat).number);
    return squares;
  }

  Decision simple_choice() const { return Registered<Strategy>::at("simple")({rules, state}); }

  Rules rules;
  State state;
  Events events;
};

constexpr bool reversed = true;

std::string refusal_of_options(const std::string& options) {
  return failure_of([&] { rules_with(options); });
}

TEST(Slop, TokenMovesByTheTotalOfItsDice) {
  EXPECT_THAT(Position("{'dice':3}", {0, 0}).after({1, 2, 4}), ElementsAre(7, 0));
}

TEST(Slop, LadderLeadsUpAndSnakeDown) {
  EXPECT_THAT(Position("{}", {0, 0}).after({4}), ElementsAre(14, 0));
  EXPECT_THAT(Position("{}", {14, 0}).after({2}), ElementsAre(8, 0));
}

TEST(Slop, ReversedPathsRunFromTheirOtherEnds) {
  EXPECT_THAT(Position("{}", {6, 0}, reversed).after({2}), ElementsAre(16, 0));
  EXPECT_THAT(Position("{}", {12, 0}, reversed).after({2}), ElementsAre(4, 0));
  EXPECT_THAT(Position("{}", {0, 0}, reversed).after({4}), ElementsAre(4, 0));
}

TEST(Slop, PathsChain) {
  EXPECT_THAT(Position("{'board':{'ladders':[[2,30]],'snakes':[[30,9]]}}", {0, 0}).after({2}),
              ElementsAre(9, 0));
}

TEST(Slop, FirstListedPathWinsAndSnakesComeBeforeLadders) {
  EXPECT_THAT(Position("{'board':{'ladders':[[5,50]],'snakes':[[5,2],[5,1]]}}", {0, 0}).after({5}),
              ElementsAre(2, 0));
}

TEST(Slop, PassingOneHundredWinsAndNoPathLeavesIt) {
  Position position("{}", {97, 0}, reversed);
  EXPECT_THAT(position.after({6}), ElementsAre(100, 0));
  EXPECT_EQ(position.state.winner, Seat{0});
  EXPECT_EQ(position.state.phase, Phase::over);
}

TEST(Slop, UnderTheExactFinishAnOvershootNeitherMovesNorLands) {
  Position position("{'finish':'exact'}", {98, 98});
  EXPECT_THAT(position.after({3}), ElementsAre(98, 98));
  EXPECT_TRUE(std::holds_alternative<Overshot>(position.events.back()));
  EXPECT_EQ(position.state.phase, Phase::decide);
}

TEST(Slop, LowestRollShieldsFromASnakeAndFromAReversedLadder) {
  EXPECT_THAT(Position("{'dice':2}", {14, 0}).after({1, 1}), ElementsAre(16, 0));
  EXPECT_THAT(Position("{}", {13, 0}, reversed).after({1}), ElementsAre(14, 0));
  EXPECT_THAT(Position("{'shield':false}", {15, 0}).after({1}), ElementsAre(8, 0));
}

TEST(Slop, ShieldTakesAnUpPathAndDoesNotCoverLaterLinks) {
  EXPECT_THAT(Position("{'board':{'ladders':[[1,30]],'snakes':[[30,9]]}}", {0, 0}).after({1}),
              ElementsAre(9, 0));
}

TEST(Slop, EveryOpponentOnTheSquareReachedIsKnockedBack) {
  EXPECT_THAT(Position("{}", {0, 3, 3, 2}).after({3}), ElementsAre(3, 2, 2, 2));
  EXPECT_THAT(Position("{}", {0, 1}).after({1}), ElementsAre(1, 0));
  EXPECT_THAT(Position("{'knockback':false}", {0, 3}).after({3}), ElementsAre(3, 3));
}

TEST(Slop, KnockedBackTokenClimbsTheLadderItLandsOn) {
  EXPECT_THAT(Position("{}", {7, 10}).after({3}), ElementsAre(10, 31));
}

TEST(Slop, KnockedBackTokenIsNotShielded) {
  EXPECT_THAT(Position("{}", {16, 17}).after({1}), ElementsAre(17, 8));
}

TEST(Slop, NobodyIsKnockedBackAtTheFarEndOfAPath) {
  EXPECT_THAT(Position("{}", {0, 14}).after({4}), ElementsAre(14, 14));
}

TEST(Slop, KnockedBackTokenCanWinAndTheRestOfTheTurnIsDropped) {
  Position position("{'board':{'ladders':[[80,100]],'snakes':[[81,2]]}}", {78, 81, 81});
  EXPECT_THAT(position.after({3}), ElementsAre(81, 100, 81));
  EXPECT_EQ(position.state.winner, Seat{1});
}

TEST(Slop, TogglingMovesNoTokenAndPassesTheTurn) {
  Position position("{}", {6, 14});
  position.after({2});
  decide(position.rules, position.state, Decision::toggle, position.events);
  EXPECT_TRUE(position.state.reversed);
  EXPECT_EQ(position.state.position(Seat{0}), Square{8});
  EXPECT_EQ(position.state.position(Seat{1}), Square{14});
  EXPECT_EQ(position.state.turn, Seat{1});
}

TEST(Slop, WithoutTheToggleARollEndsTheTurn) {
  Position position("{'toggle':false}", {0, 0});
  position.after({2});
  EXPECT_EQ(position.state.phase, Phase::roll);
  EXPECT_EQ(position.state.turn, Seat{1});
}

TEST(Slop, TenThousandTurnsEndTheGameWithNoWinner) {
  Position position("{'toggle':false,'board':{'snakes':[[2,1],[3,1]]}}", {0, 0});
  int turns = 0;
  for (; position.state.phase != Phase::over; ++turns) position.after({2});
  EXPECT_EQ(turns, 10'000);
  EXPECT_FALSE(position.state.winner);
}

TEST(Slop, SimpleStrategyTogglesUnlessTheNextSeatFacesMorePathsDown) {
  EXPECT_EQ(Position("{}", {0, 0}).simple_choice(), Decision::toggle);
  EXPECT_EQ(Position("{}", {0, 30}).simple_choice(), Decision::toggle);
  EXPECT_EQ(Position("{}", {0, 60, 0}).simple_choice(), Decision::keep);
  EXPECT_EQ(Position("{}", {0, 10}, reversed).simple_choice(), Decision::keep);
}

TEST(Slop, BoardWithALoopIsRefusedWithItsSquares) {
  EXPECT_THAT(refusal_of_options("{'board':{'snakes':[[30,10]],'ladders':[[10,20],[20,30]]}}"),
              HasSubstr("30 -> 10 -> 20 -> 30"));
  EXPECT_THAT(refusal_of_options("{'board':{'snakes':[[30,5],[30,10]],'ladders':[[10,30]]}}"),
              HasSubstr("10 -> 30 -> 10 while the paths are reversed"));
  EXPECT_EQ(refusal_of_options("{'board':{'snakes':[[100,10]],'ladders':[[10,100]]}}"),
            "nothing thrown");
}

TEST(Slop, BadOptionsAreRefusedByName) {
  EXPECT_THAT(refusal_of_options("{'dice':11}"), HasSubstr("`dice`"));
  EXPECT_THAT(refusal_of_options("{'sheild':true}"), HasSubstr("`sheild`"));
  EXPECT_THAT(refusal_of_options("{'dice':2,'finish':'exact'}"), HasSubstr("only with one die"));
  EXPECT_THAT(refusal_of_options("{'board':{'snakes':[[3,9]]}}"), HasSubstr("head above its tail"));
  EXPECT_THAT(refusal_of_options("{'board':{'ladders':[[3,3]]}}"), HasSubstr("foot below its top"));
  EXPECT_THAT(refusal_of_options("{'board':{'ladders':[[0,9]]}}"),
              HasSubstr("`board.ladders[0][0]`"));
}

}  // namespace
}  // namespace dicehall::slop
