#include "client-cli/records/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text/csv.hpp"

namespace dicehall::client {
namespace {

std::string member_cell(const JsonValue& object, std::string_view key) {
  const auto value = object.find(key);
  if (!value) return "";
  if (value->is_text()) return key == "name" ? csv_name(value->text()) : csv_cell(value->text());
  return value->is_boolean() || value->is_integer() ? value->dump()
                                                    : fmt::format("{}", value->real());
}

}  // namespace

std::string csv_opening() {
  struct stat output {};
  const bool is_new_file =
      ::fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) && output.st_size == 0;
  return is_new_file ? std::string(csv_byte_order_mark) : "";
}

std::string csv_row(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

std::string csv_of(const JsonValue& objects, const std::vector<std::string>& columns) {
  std::string csv = csv_row(columns);
  for (const JsonValue& object : objects.items()) {
    std::vector<std::string> cells = columns;
    for (std::string& cell : cells) cell = member_cell(object, cell);
    csv += csv_row(cells);
  }
  return csv;
}

}  // namespace dicehall::client
