#pragma once

#include <string>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// Prints the lobby. An empty `game` is every game.
int run_list(const Account& account, const std::string& game);

/// Prints the answer to a request that has no fields.
int run_report(const Account& account, std::string_view type,
               std::string (*to_text)(const JsonValue&));

}  // namespace dicehall::client
