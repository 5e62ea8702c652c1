#pragma once

#include "client-cli/session/identity.hpp"
#include "client-cli/table/table_request.hpp"
#include "common/flags/command_line.hpp"

namespace dicehall::client {

void declare_bot(CLI::App& bot, Account& account);

/// Those by which one player has several devices.
void declare_device_commands(CLI::App& program, Account& account);

/// `leaderboard`, `history`, `stats` and `export`.
void declare_record_commands(CLI::App& program, Account& account);

/// `go_to` gets the request for a new tournament or a known one, and where to keep its standings.
void declare_tournament(CLI::App& tournament, Account& account,
                        std::function<int(const TableRequest&, const std::string& csv_file)> go_to);

}  // namespace dicehall::client
