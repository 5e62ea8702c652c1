#pragma once

#include "client-cli/table/table_request.hpp"

namespace dicehall::client {

/// Plays or watches a table or a tournament in lines of text, and returns the exit status. A
/// tournament's standings are kept in `csv_file`, unless that is empty.
int run_plain(const Account& account, const TableRequest& asked, bool bell,
              const std::string& csv_file = "");

}  // namespace dicehall::client
