#pragma once

#include <string>
#include <vector>

#include "common/files/text_file.hpp"
#include "tools/dice_test/rolls_read.hpp"

namespace dicehall {

/// Gathers the rolls written or tallied in a file, from the `columns` named or else from where they
/// plainly are. Throws BadInput, with the line, for a roll that is not a whole number, and for too
/// few.
RollsRead read_recorded_rolls(const std::string& file_name, Blocks bytes,
                              const std::vector<std::string>& columns = {});

}  // namespace dicehall
