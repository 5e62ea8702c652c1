#pragma once

#include <string>

#include "server/store/types.hpp"

// Stored JSON as it must be once a player has been deleted.

namespace dicehall {

/// A header, a snapshot or an update.
std::string without_player(const std::string& stored, const Player& player);

/// The header or the snapshot of a tournament that the player has organised, or of a game of it.
std::string without_creator(const std::string& stored, const Player& player);

/// Several updates, a line each.
std::string lines_without(std::string_view lines, const Player& player);
/// The same, packed. Nothing if they are to stay as they are.
std::optional<std::string> packed_without(std::string_view packed, const Player& player);

/// A report's body, in which they may have complained or chatted.
std::string report_without(const std::string& body, const Player& player);

/// The `against` of an opponent's result.
std::string without_opponent(const std::string& against, const std::string& erased);

}  // namespace dicehall
