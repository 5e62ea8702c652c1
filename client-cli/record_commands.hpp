#pragma once

#include "client-cli/session/identity.hpp"
#include "common/flags/command_line.hpp"

namespace dicehall::client {

/// Declares `leaderboard`, `history`, `stats` and `export`.
void declare_record_commands(CLI::App& program, Account& account);

}  // namespace dicehall::client
