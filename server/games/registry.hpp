#pragma once

#include <span>
#include <string_view>

#include "server/games/game.hpp"

namespace dicehall {

/// Those that are written in C++. A Shelf has the scripts too.
std::span<const GameType> compiled_games();
/// Null if there is none.
const GameType* compiled_game(std::string_view name);

/// Throws a Refusal that names `field` and lists the game's strategies.
void require_strategy(const GameType& type, std::string_view strategy, std::size_t seats,
                      std::string_view field);

}  // namespace dicehall
