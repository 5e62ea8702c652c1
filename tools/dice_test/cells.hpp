#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall {

/// What may stand between two rolls.
inline constexpr std::string_view roll_separators = " \t,;";

using Cells = std::vector<std::string>;

/// The cells of a line, trimmed and unquoted. With a `delimiter` it is a spreadsheet's row, whose
/// empty cells keep their places. Without one, any run of `roll_separators` ends a cell.
Cells cells_of(std::string_view line, std::optional<char> delimiter = {});

/// The delimiter of the spreadsheet that saved `line`, if it looks as if one did.
std::optional<char> delimiter_of(std::string_view line);

/// Spreadsheets and data frames may write 3 as 3.0, 3,0 or 3E+00.
std::optional<std::int64_t> whole_number(std::string_view cell);
bool is_whole_number(std::string_view cell);

/// Whether `cell` holds something that is no kind of number.
bool is_word(std::string_view cell);

}  // namespace dicehall
