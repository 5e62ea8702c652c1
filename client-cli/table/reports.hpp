#pragma once

#include <string>

#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

// Answers of the server as lines of text, for both modes.

std::string leaderboard_text(const JsonValue& leaderboard);
std::string history_text(const JsonValue& history);
/// The chances in a running game; for a finished one, what luck and the decisions did.
std::string analysis_text(const JsonValue& analysis, const TableView& view);

}  // namespace dicehall::client
