#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/wire.hpp"

namespace dicehall::client {

/// A message's fields, without its type.
std::string json_line(const DescribedStruct auto& message) {
  JsonWriter json;
  return write_fields(json.begin_object(), message).end_object().take() + "\n";
}

/// What standard output's CSV begins with. A saved file needs the mark for Excel to read it as
/// UTF-8, but a program at the end of a pipe would take it for part of the first column's name.
std::string csv_opening();

/// Any text among the cells must have been through `csv_cell` or `csv_name`.
std::string csv_row(const auto&... cells) {
  return fmt::format("{}\r\n", fmt::join({fmt::to_string(cells)...}, ","));
}

}  // namespace dicehall::client
