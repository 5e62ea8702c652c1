#pragma once

#include "client-cli/table/my_games.hpp"

namespace dicehall::client {

/// A line of the lobby for one of the user's unfinished games.
std::string game_label(const MyGames::Game& game);
/// The same for an entry of `history`.
std::string result_label(const JsonValue& game, const Catalog& catalog);

}  // namespace dicehall::client
