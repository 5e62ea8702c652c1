#pragma once

#include <span>

#include "common/files/numbered_lines.hpp"
#include "tools/dice_test/rolls_read.hpp"

namespace dicehall {

/// Reads the `lines` of a whole file as a count for each face, down a column or along a row.
/// Nothing if they are no such tally. Throws BadInput for one whose counts are not plain.
std::optional<RollsRead> read_face_tally(const std::string& file_name,
                                         std::span<const NumberedLine> lines,
                                         const std::vector<std::string>& wanted);

}  // namespace dicehall
