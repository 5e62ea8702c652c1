#pragma once

#include "client-cli/session/session.hpp"

namespace dicehall::client {

// What a player is told who is the same player on several devices.

std::string link_text(const message::LinkCode& link, const Session& session);
/// A key is made here, so that the user has it before the server takes it and voids the earlier
/// one.
std::string new_recovery_key();
std::string recovery_key_text(const std::string& key, const Session& session);
inline constexpr const char* key_taken_text =
    "The new key is good now, in place of any earlier one.\n";
inline constexpr const char* signed_out_text =
    "Your other devices are signed out. Any link code or recovery key is void.\n";

/// Lets `--name` find the player by the name that the server has, and says what finds them.
std::string adopt_name(const Session& session);

}  // namespace dicehall::client
