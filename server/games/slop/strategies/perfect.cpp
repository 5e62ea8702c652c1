#include "server/games/slop/solver.hpp"
#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {
namespace {

Decision decide_perfectly(const Situation& situation) {
  return situation.best->in(situation.state);
}

const Registered<Strategy> perfect("perfect", decide_perfectly);

}  // namespace
}  // namespace dicehall::slop
