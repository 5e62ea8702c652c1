#pragma once

#include "client-cli/table/table_request.hpp"
#include "common/flags/command_line.hpp"

namespace dicehall::client {

/// `go_to` gets the request for a new tournament or a known one, and where to keep its standings.
void declare_tournament(CLI::App& tournament, Account& account,
                        std::function<int(const TableRequest&, const std::string& csv_file)> go_to);

}  // namespace dicehall::client
