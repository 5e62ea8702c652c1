#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {
namespace {

/// The rules have no source of chance but the dice, so the coin is a hash of what they have done.
Decision decide_randomly(const Situation& situation) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = situation.state.turns_played;
  for (const Square square : situation.state.positions) {
    hash = (hash + square.number + 1) * golden_ratio;
    hash ^= hash >> 32U;
  }
  return hash >> 63U != 0 ? Decision::toggle : Decision::keep;
}

const Registered<Strategy> random("random", decide_randomly);

}  // namespace
}  // namespace dicehall::slop
