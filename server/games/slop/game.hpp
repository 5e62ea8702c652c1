#pragma once

#include "server/games/game.hpp"

namespace dicehall::slop {

GameType game_type();

}  // namespace dicehall::slop
