#pragma once

#include <array>
#include <string_view>

#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

/// A way to make the game's one choice. To add one: a file with the function, and a line below.
struct Strategy {
  std::string_view name;
  Decision (*decide)(const Rules& rules, const State& state);
};

Decision decide_simply(const Rules& rules, const State& state);

inline constexpr std::array strategies{
    Strategy{"simple", decide_simply},
};

}  // namespace dicehall::slop
