#pragma once

#include <array>
#include <string_view>

#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

struct BestDecisions;

/// What a strategy may look at.
struct Situation {
  const Rules& rules;
  const State& state;
  const BestDecisions* best = nullptr;  ///< Set for a strategy that needs it.
};

/// A way to make the game's one choice. To add one: a file with the function, and a line below.
struct Strategy {
  std::string_view name;
  Decision (*decide)(const Situation& situation);
  bool needs_solution = false;
};

Decision decide_simply(const Situation& situation);
Decision decide_perfectly(const Situation& situation);
Decision decide_to_spoil(const Situation& situation);
Decision decide_randomly(const Situation& situation);
Decision decide_never(const Situation& situation);

inline constexpr std::array strategies{
    Strategy{"simple", decide_simply},
    Strategy{"perfect", decide_perfectly, /*needs_solution=*/true},
    Strategy{"spoiler", decide_to_spoil},
    Strategy{"random", decide_randomly},
    Strategy{"never", decide_never},
};

}  // namespace dicehall::slop
