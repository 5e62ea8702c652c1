#pragma once

#include "client-cli/table/reports.hpp"

namespace dicehall::client {

// What a player does to be the same player on several devices.

Report link_device();
/// A key is made here, so that the user has it before `take_recovery_key` voids the earlier one.
std::string new_recovery_key();
std::string recovery_key_text(const std::string& key, const Session& session);
Report take_recovery_key(const std::string& key);
Report rename_to(const std::string& name);
Report sign_out_others();

/// Lets `--name` find the player by the name that the server has, and says what finds them.
std::string adopt_name(const Session& session);

}  // namespace dicehall::client
