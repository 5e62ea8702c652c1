#pragma once

#include "client-cli/screen/game_panes.hpp"

namespace dicehall::client {

/// What a table waits for, and which keys would help.
std::string turn_text(const TableClient& client, const GamePanes& panes);
/// The time left for that, if there is a clock.
std::string clock_text(const TableView& view);
/// The rules, and every key of a table.
std::string table_help(const TableView& view, const GamePanes& panes);

}  // namespace dicehall::client
