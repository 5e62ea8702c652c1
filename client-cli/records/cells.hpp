#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/json/json_value.hpp"
#include "common/text/csv.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

/// Safe for a terminal as well as for a spreadsheet.
inline std::string text_cell(std::string_view text) {
  return csv_cell(printable(text));
}

/// The same for what a user has chosen, which a spreadsheet must not read as a number or a date.
inline std::string name_cell(std::string_view name) {
  return csv_name(printable(name));
}

/// A member that is a text, a whole number, true or false; empty if it is absent.
inline std::string member_cell(const JsonValue& object, std::string_view key) {
  const auto value = object.find(key);
  if (!value) return "";
  if (value->is_text()) return key == "name" ? name_cell(value->text()) : text_cell(value->text());
  return value->is_boolean() ? value->dump() : std::to_string(value->integer());
}

/// What standard output's CSV begins with. A saved file needs the mark for Excel to read it as
/// UTF-8, but a program at the end of a pipe would take it for part of the first column's name.
inline std::string csv_opening() {
  struct stat output {};
  const bool is_new_file =
      ::fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) && output.st_size == 0;
  return is_new_file ? std::string(csv_byte_order_mark) : "";
}

inline std::string csv_row(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

}  // namespace dicehall::client
