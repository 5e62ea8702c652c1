#pragma once

#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// Plays or watches one table in lines of text, and returns the exit status.
int run_plain(const Account& account, const TableRequest& asked, bool bell);

}  // namespace dicehall::client
