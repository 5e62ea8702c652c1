#include "kit/proofs/proof.hpp"
#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {
namespace {

/// Toggles unless the next seat has more paths down than up within reach of its roll.
Decision decide_simply(const Situation& situation) {
  const auto& [rules, state, solved] = situation;
  const Square opponent = state.position(rules.after(state.turn));
  int up = 0;
  int down = 0;
  for (int total = rules.dice; total <= die_faces * rules.dice; ++total) {
    if (const auto path = rules.board.path_from({opponent.number + total}, state.reversed)) {
      ++(path->goes_down() ? down : up);
    }
  }
  return up >= down ? Decision::toggle : Decision::keep;
}

const Registered<Strategy> simple("simple", decide_simply);

}  // namespace
}  // namespace dicehall::slop
