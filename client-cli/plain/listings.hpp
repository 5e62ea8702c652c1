#pragma once

#include <string>

#include "client-cli/table/reports.hpp"

namespace dicehall::client {

/// Prints the lobby. An empty `game` is every game.
int run_list(const Account& account, const std::string& game);

/// Prints the server's games, without signing anyone up.
int run_games(const Account& account, const std::string& game);

int run_report(const Account& account, const Report& report);

/// Only says hello, and prints who that made the user.
int run_sign_in(const Account& account);

}  // namespace dicehall::client
