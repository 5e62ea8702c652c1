#pragma once

#include <optional>

#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// Runs the full-screen client, from the lobby unless a table is asked for. Returns the exit
/// status, or nothing if there is no terminal to draw on.
std::optional<int> run_full_screen(const Account& account, const std::optional<TableRequest>& asked,
                                   bool bell);

}  // namespace dicehall::client
