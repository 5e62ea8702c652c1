#pragma once

#include <string>
#include <string_view>

namespace dicehall {

/// What a CSV file begins with. Without it, Excel does not read the file as UTF-8.
inline constexpr std::string_view csv_byte_order_mark = "\xEF\xBB\xBF";

/// A text as a quoted cell. An apostrophe keeps a spreadsheet from running it as a formula.
std::string csv_cell(std::string_view text);

/// The same for what a user has chosen, which must stay text. It also gets an apostrophe if a
/// spreadsheet would make it a number, a date, a time, a truth value or an error.
std::string csv_name(std::string_view name);

}  // namespace dicehall
