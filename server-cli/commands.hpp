#pragma once

#include "common/flags/command_line.hpp"
#include "server-cli/serving.hpp"

namespace dicehall {

void declare_serving(CLI::App& program, ServerSettings& settings);
void declare_logins(CLI::App& program, ServerSettings& settings);
/// Reads the key, and picks the algorithm. Throws BadInput.
void complete_logins(ServerSettings& settings);
/// `health` and `admin`
void declare_admin_commands(CLI::App& program, const NetSettings& settings);
/// `check`, `backup`, `restore`, `migrate` and `rekey`
void declare_store_commands(CLI::App& program, const ServerSettings& settings);
/// `slop` and `arena`
void declare_strategy_commands(CLI::App& program, const ServerSettings& settings);
/// `new-game` and `check-game`
void declare_game_commands(CLI::App& program);
/// `dice-test` and `replay`
void declare_offline_commands(CLI::App& program);

}  // namespace dicehall
