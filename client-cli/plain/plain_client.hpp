#pragma once

#include "client-cli/destination.hpp"

namespace dicehall::client {

/// Plays or watches one table in lines of text, and returns the exit status.
int run_plain(const Account& account, const Destination& destination);

}  // namespace dicehall::client
