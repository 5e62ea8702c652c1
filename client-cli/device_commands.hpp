#pragma once

#include "client-cli/session/identity.hpp"
#include "common/flags/command_line.hpp"

namespace dicehall::client {

/// Adds the commands by which one player has several devices.
void declare_device_commands(CLI::App& program, Account& account);

}  // namespace dicehall::client
