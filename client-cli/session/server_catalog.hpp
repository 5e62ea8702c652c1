#pragma once

#include "protocol/catalog.hpp"

namespace dicehall::client {

/// Throws BadInput, naming the games that there are.
const GameDescription& game_named(const Catalog& catalog, std::string_view name);

/// The strategy that plays from the game's solution, or else its first.
const std::string& strongest_strategy(const GameDescription& game);

}  // namespace dicehall::client
