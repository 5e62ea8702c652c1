#pragma once

#include <optional>

#include "client-cli/destination.hpp"

namespace dicehall::client {

/// Runs the full-screen client, from the lobby unless there is a destination. Returns the exit
/// status, or nothing if there is no terminal to draw on.
std::optional<int> run_full_screen(const Account& account,
                                   const std::optional<Destination>& destination);

}  // namespace dicehall::client
