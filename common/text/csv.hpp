#pragma once

#include <string>
#include <string_view>

namespace dicehall {

/// A text as a quoted cell. An apostrophe keeps a spreadsheet from running it as a formula.
inline std::string csv_cell(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula = first != std::string_view::npos && first == text.find_first_of("=+-@");
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace dicehall
