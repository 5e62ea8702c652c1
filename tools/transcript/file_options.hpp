#pragma once

#include <string>

#include "tools/property_files/game_file.hpp"

namespace dicehall {

/// A table's `options` for a file's board and dice, with any in `overrides` instead or besides.
/// Throws BadInput, which names the line, for a board that cannot be played.
std::string options_of(const GameFile& file, const JsonValue& overrides);

}  // namespace dicehall
