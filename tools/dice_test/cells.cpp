#include "tools/dice_test/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>

#include "common/text/text.hpp"

namespace dicehall {

Cells cells_of(std::string_view line, std::optional<char> delimiter) {
  Cells cells;
  if (delimiter) {
    using Csv = boost::escaped_list_separator<char>;
    const Csv csv("", std::string(1, *delimiter), "\"");
    for (const std::string& cell : boost::tokenizer<Csv, std::string_view::iterator>(line, csv)) {
      cells.push_back(boost::trim_copy(cell));
    }
    return cells;
  }
  for (const std::string_view cell : split(line, roll_separators)) {
    const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
    cells.emplace_back(quoted ? cell.substr(1, cell.size() - 2) : cell);
  }
  return cells;
}

std::optional<char> delimiter_of(std::string_view line) {
  const auto holds_several_numbers = [](const std::string& cell) {
    const Cells parts = cells_of(cell);
    return !whole_number(cell) && parts.size() > 1 && std::ranges::none_of(parts, is_word);
  };
  // One that sets a number apart comes first: the others may be punctuation in a note.
  std::array delimiters{'\t', ';', ','};
  const auto sets_a_number_apart = [&](char delimiter) {
    const Cells cells = cells_of(line, delimiter);
    return cells.size() > 1 && std::ranges::any_of(cells, is_whole_number);
  };
  std::ranges::stable_partition(delimiters, sets_a_number_apart);
  for (const char delimiter : delimiters) {
    const Cells cells = cells_of(line, delimiter);
    if (cells.size() == 1) continue;
    if (std::ranges::none_of(cells, holds_several_numbers)) return delimiter;
    // Such a cell is a fraction like 2,5 in a row with words, and else a list of rolls.
    if (std::ranges::any_of(cells_of(line), is_word)) return delimiter;
    break;
  }
  return {};
}

std::optional<std::int64_t> whole_number(std::string_view cell) {
  if (const auto plain = parse_integer(cell)) return plain;
  if (cell.empty() || is_word(cell)) return {};
  const std::string text = boost::replace_all_copy(std::string(cell), ",", ".");
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end != '\0' || value != std::floor(value)) return {};
  constexpr double far_from_any_face = 1e9;
  return static_cast<std::int64_t>(std::clamp(value, -far_from_any_face, far_from_any_face));
}

bool is_whole_number(std::string_view cell) {
  return whole_number(cell).has_value();
}

bool is_word(std::string_view cell) {
  return !cell.empty() && (cell.find_first_not_of("0123456789+-.,eE") != std::string_view::npos ||
                           cell.find_first_of("0123456789") == std::string_view::npos);
}

}  // namespace dicehall
