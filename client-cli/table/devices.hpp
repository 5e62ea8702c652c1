#pragma once

#include "client-cli/table/reports.hpp"

namespace dicehall::client {

// What a player does to be the same player on several devices.

Report link_device();
Report make_recovery_key();
Report rename_to(const std::string& name);
Report sign_out_others();

/// Lets `--name` find the player by the name that the server has, and says what finds them.
std::string adopt_name(const Session& session);

}  // namespace dicehall::client
