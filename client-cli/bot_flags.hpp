#pragma once

#include "client-cli/session/identity.hpp"
#include "common/flags/command_line.hpp"

namespace dicehall::client {

/// `is_named` tells, once the command line is read, whether the account's name was given.
void declare_bot(CLI::App& bot, Account& account, const bool& is_named);

}  // namespace dicehall::client
