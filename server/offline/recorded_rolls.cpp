#include "server/offline/recorded_rolls.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "protocol/text_file.hpp"

namespace dicehall {
namespace {

/// Spreadsheets may put a cell in quotation marks.
std::string_view unquote(std::string_view cell) {
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return quoted ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace

DiceTest read_recorded_rolls(const std::string& file_name, std::string_view bytes) {
  const std::string text = decode_text(bytes);
  DiceTest test;
  int line_number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++line_number;
    // Ctrl-Z is the end-of-file mark of old DOS programs.
    for (const std::string_view cell :
         split(line.substr(0, line.find_first_of("#\x1a")), " \t,;")) {
      const std::string_view digits = unquote(cell);
      if (const auto value = parse_integer(digits)) {
        test.add_roll(*value);
      } else if (!digits.empty()) {
        throw BadInput(
            fmt::format("{}:{}: {} is not a whole number; a heading or a note needs a # before it",
                        file_name, line_number, in_quotes(cell)));
      }
    }
  }
  if (test.rolls() < DiceTest::min_rolls) {
    throw BadInput(fmt::format("{}: there are {} rolls, but the test needs at least {}", file_name,
                               test.rolls(), DiceTest::min_rolls));
  }
  return test;
}

}  // namespace dicehall
