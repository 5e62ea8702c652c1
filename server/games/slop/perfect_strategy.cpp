#include "server/games/slop/solver.hpp"
#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {

Decision decide_perfectly(const Situation& situation) {
  return situation.best->in(situation.state);
}

}  // namespace dicehall::slop
