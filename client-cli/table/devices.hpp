#pragma once

#include "client-cli/table/reports.hpp"

namespace dicehall::client {

// What a player does to be the same player on several devices.

Report link_device();
/// A key is made here, so that the user has it before the server takes it and voids the earlier
/// one.
std::string new_recovery_key();
std::string recovery_key_text(const std::string& key, const Session& session);
inline constexpr const char* key_taken_text =
    "The new key is good now, in place of any earlier one.\n";
Report rename_to(const std::string& name);
Report sign_out_others();

/// Lets `--name` find the player by the name that the server has, and says what finds them.
std::string adopt_name(const Session& session);

}  // namespace dicehall::client
