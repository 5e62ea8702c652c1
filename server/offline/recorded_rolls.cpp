#include "server/offline/recorded_rolls.hpp"

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

/// Spreadsheets may put a cell in quotation marks.
std::string_view unquote(std::string_view cell) {
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return quoted ? cell.substr(1, cell.size() - 2) : cell;
}

/// Spreadsheets and data frames may write 3 as 3.0 or 3E+00.
std::optional<std::int64_t> whole_number(std::string_view cell) {
  if (const auto plain = parse_integer(cell)) return plain;
  if (cell.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return {};
  const std::string text(cell);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end != '\0' || value != std::floor(value)) return {};
  constexpr double far_from_any_face = 1e9;
  return static_cast<std::int64_t>(std::clamp(value, -far_from_any_face, far_from_any_face));
}

/// A `#` needs a space after it, or a spreadsheet's #N/A would hide the rest of its line.
bool holds_no_rolls(std::string_view line) {
  return line == "#" || line.starts_with("# ") || line.starts_with("sep=") || line == "\x1a";
}

}  // namespace

DiceTest read_recorded_rolls(const std::string& file_name, std::string_view bytes) {
  const std::string text = decode_text(bytes);
  DiceTest test;
  int line_number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++line_number;
    if (holds_no_rolls(boost::trim_copy(line))) continue;
    for (const std::string_view cell : split(line, " \t,;")) {
      if (unquote(cell).empty()) continue;
      const auto value = whole_number(unquote(cell));
      if (!value) {
        throw BadInput(fmt::format(
            R"({}:{}: {} is not a whole number; a line that is a heading or a note must start with "# ")",
            file_name, line_number, in_quotes(cell)));
      }
      test.add_roll(*value);
    }
  }
  if (test.rolls() < DiceTest::min_rolls) {
    throw BadInput(fmt::format("{}: there are {} rolls, but the test needs at least {}", file_name,
                               test.rolls(), DiceTest::min_rolls));
  }
  return test;
}

}  // namespace dicehall
