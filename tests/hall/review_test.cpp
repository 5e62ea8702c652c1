#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using Reviewing = TwoPlayers;

TEST_F(Reviewing, EachDecisionComesWithThePositionBeforeIt) {
  begin_game(
      "'game':'slop','practice':{'dice':[[2,4],[3]]},"
      "'options':{'board':{'snakes':[],'ladders':[[6,100]]}}");
  ask(ann, act("roll"));
  ask(ann, act("toggle"));
  ask(bob, act("roll"));
  ask(bob, act("toggle"));
  ask(ann, act("roll"));

  const auto actions = ask(ann, "{'type':'analysis','table':$}")["actions"].items();
  ASSERT_EQ(actions.size(), 5U);
  EXPECT_EQ(actions[1]["state"],
            json("{'phase':'decide','turn':0,'positions':[2,0],'reversed':false,'winner':null}"));
  EXPECT_EQ(actions[3]["state"],
            json("{'phase':'decide','turn':1,'positions':[2,3],'reversed':true,'winner':null}"));
  EXPECT_FALSE(actions[2].find("state"));
}

}  // namespace
}  // namespace dicehall
