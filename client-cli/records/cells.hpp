#pragma once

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

std::string csv_row(const std::vector<std::string>& cells);

/// A header, and then a line for each of the `objects`, with those of its members.
std::string csv_of(const JsonValue& objects, const std::vector<std::string>& columns);

}  // namespace dicehall::client
