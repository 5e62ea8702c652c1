#pragma once

#include "client-cli/model/user.hpp"
#include "client-cli/model/user_command.hpp"
#include "client-cli/table/table_client.hpp"

namespace dicehall::client {

/// Adds `next`, `pause`, `resume` and `remove`. Anyone may type them, and is told whose they are.
void add_host_commands(UserCommands& commands, TableClient& client, User& user);

}  // namespace dicehall::client
