#pragma once

#include "client-cli/plain/commands.hpp"

// How a move is typed.

namespace dicehall::client {

/// The verb may be cut short, and dice are named by their faces. Throws BadInput if that is
/// unclear, or for bad arguments. Whether the action is allowed is for the server to say.
Action typed_action(const TypedCommand& typed, const TableView& view);

/// A line for each of an action's arguments, with what may be typed for it.
std::string arguments_text(const TableView& view, const std::string& action);
/// Such as "reroll HOLD,...".
std::string usage_of(const GameDescription::ActionKind& action);

}  // namespace dicehall::client
