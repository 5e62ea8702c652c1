#pragma once

#include <string>
#include <string_view>

#include "server/dice/dice_test.hpp"

namespace dicehall {

/// Gathers the rolls written in a file. Throws BadInput, with the line, for anything that is not a
/// whole number, and for too few rolls.
DiceTest read_recorded_rolls(const std::string& file_name, std::string_view bytes);

}  // namespace dicehall
