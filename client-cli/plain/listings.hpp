#pragma once

#include <string>

#include "client-cli/session/identity.hpp"

namespace dicehall::client {

/// Prints the lobby. An empty `game` is every game.
int run_list(const Account& account, const std::string& game);

/// Prints the server's games, without signing anyone up.
int run_games(const Account& account, const std::string& game);

}  // namespace dicehall::client
