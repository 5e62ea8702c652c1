#pragma once

#include <chrono>

#include "server/games/game.hpp"

namespace dicehall {

struct CheckPlan {
  std::optional<unsigned> seed;       ///< Of the first game.
  std::optional<std::int64_t> games;  ///< Without it or a seed, those of a few seconds.
};

/// Plays a script at random, and reports on it. Throws a std::runtime_error with what is wrong, the
/// seed, and the moves that led there.
std::string check_game(const GameType& type, const CheckPlan& plan);

}  // namespace dicehall
