#pragma once

#include <span>
#include <string_view>

#include "server/games/game.hpp"

namespace dicehall {

std::span<const GameType> game_types();

/// Throws a Refusal that lists the games.
const GameType& game_type(std::string_view name);

/// Throws a Refusal that names `field` and lists the game's strategies.
void require_strategy(const GameType& type, std::string_view strategy, std::size_t seats,
                      std::string_view field);

}  // namespace dicehall
