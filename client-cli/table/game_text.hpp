#pragma once

#include <string>

#include "client-cli/table/parameter.hpp"

namespace dicehall::client {

// A game's description as whole lines of text.

/// Its name, title and summary.
std::string summary_line(const GameDescription& game);
std::string rules_text(const GameDescription& game);
/// With those that the table's `options` switch on, or else the game's usual options.
std::string full_rules_text(const GameDescription& game,
                            const std::optional<JsonValue>& options = {});
std::string strategies_text(const GameDescription& game);
/// All that someone who opens a table may want to know.
std::string game_text(const GameDescription& game);

/// What an option means and takes, without a line's end.
std::string option_text(const Parameter& option);

}  // namespace dicehall::client
