#pragma once

#include <string>
#include <vector>

#include "common/files/text_file.hpp"
#include "server/dice/dice_test.hpp"

namespace dicehall {

struct RecordedRolls {
  DiceTest test;
  std::string remark;  ///< Where the rolls were taken from, unless that was the whole file.
};

/// Gathers the rolls written in a file, from the `columns` named or else from where they plainly
/// are. Throws BadInput, with the line, for a roll that is not a whole number, and for too few.
RecordedRolls read_recorded_rolls(const std::string& file_name, Blocks bytes,
                                  const std::vector<std::string>& columns = {});

}  // namespace dicehall
