#pragma once

#include "common/containers/registered.hpp"
#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

struct BestDecisions;

/// What a strategy may look at.
struct Situation {
  const Rules& rules;
  const State& state;
  const BestDecisions* best = nullptr;  ///< Set for a strategy that needs it.
};

/// A way to make the game's one choice. Each has a file in strategies/, and a line in game.json.
using Strategy = Decision (*)(const Situation& situation);

}  // namespace dicehall::slop
