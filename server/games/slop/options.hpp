#pragma once

#include "server/games/game.hpp"
#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

/// The rules that a table's `options` ask for. Throws a JsonError.
Rules read_options(const GameSetup& setup);

}  // namespace dicehall::slop
