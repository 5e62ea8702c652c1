#pragma once

#include "server/games/game.hpp"

namespace dicehall::chuck {

GameType game_type();

}  // namespace dicehall::chuck
