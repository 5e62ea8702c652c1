#include "tools/dice_test/recorded_rolls.hpp"

#include <algorithm>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "common/text/text.hpp"
#include "tools/dice_test/face_tally.hpp"
#include "tools/dice_test/roll_layout.hpp"

namespace dicehall {
namespace {

/// A `#` needs a space after it, or a spreadsheet's #N/A would hide the rest of its line.
bool is_comment(std::string_view line) {
  return line == "#" || line.starts_with("# ") || line.starts_with("sep=") || line == "\x1a";
}

bool has_odd_quotes(std::string_view line) {
  return std::ranges::count(line, '"') % 2 != 0;
}

/// Whether `line` ends inside a quoted cell. A mark for inches opens none.
bool ends_in_a_cell(std::string_view line) {
  if (!has_odd_quotes(line)) return false;
  const auto quote = line.rfind('"');
  return quote == 0 || line.substr(quote - 1, 1).find_first_of("\t,;\"") == 0;
}

/// Tells the SUM or COUNT that a spreadsheet has below a column from a roll of no face.
struct ColumnTotal {
  bool comes_to(std::int64_t value) const {
    return count >= 100 && value > die_faces && (value == sum || value == count);
  }

  void add(std::int64_t value) {
    ++count;
    sum += std::clamp<std::int64_t>(value, 0, 1000);
  }

  std::int64_t count = 0;
  std::int64_t sum = 0;
};

class RollReader {
 public:
  RollReader(const std::string& file_name, Blocks bytes)
      : file_name_(file_name), lines_(file_name, std::move(bytes), std::string(roll_separators)) {}

  RollsRead read(const std::vector<std::string>& columns) {
    const std::vector<NumberedLine> sample = read_sample();
    const auto tally = has_ended_ ? read_face_tally(file_name_, sample, columns) : std::nullopt;
    RollsRead rolls = tally ? *tally : read_one_by_one(sample, columns);
    if (rolls.test.rolls() == 0 && !sample.empty() && is_misencoded(sample.back().text))
      refuse(sample.back(), save_as_utf8);
    if (rolls.test.rolls() < DiceTest::min_rolls) {
      throw BadInput(fmt::format("{}: there are {} rolls, but the test needs at least {}",
                                 file_name_, rolls.test.rolls(), DiceTest::min_rolls));
    }
    return rolls;
  }

 private:
  RollsRead read_one_by_one(const std::vector<NumberedLine>& sample,
                            const std::vector<std::string>& columns) {
    layout_ = RollLayout::find(file_name_, sample, columns);
    for (const NumberedLine& line : std::span(sample).subspan(layout_.title_lines)) add(line);
    while (const auto line = next_line()) add(*line);
    if (test_.rolls() == 0 || (layout_.title_lines == 0 && layout_.columns.empty()))
      return {test_, ""};
    return {test_,
            fmt::format("{}: read {} from line {} on\n", file_name_,
                        layout_.columns.empty() ? "the rolls" : layout_.describe(layout_.columns),
                        sample[layout_.title_lines].number)};
  }

  /// Passes over comments, and rows of empty cells.
  std::optional<NumberedLine> next_line() {
    while (auto line = lines_.next()) {
      line->text = with_plain_spaces(std::move(line->text));
      if (is_comment(boost::trim_copy(std::string_view(line->text)))) comment_ = line->number;
      const bool is_empty = line->text.find_first_not_of(" \t\v\f,;\"") == std::string::npos;
      if (line->number == comment_ || is_empty) continue;
      if (ends_in_a_cell(line->text)) complete(*line);
      return line;
    }
    has_ended_ = true;
    return {};
  }

  /// A quoted cell may hold line breaks.
  void complete(NumberedLine& row) {
    for (bool open = true; open;) {
      const auto more = lines_.next();
      if (!more || row.text.size() > NumberedLines::max_line_mebibytes << 20U) {
        refuse(row, "a quotation mark is not closed");
      }
      row.text += ' ' + more->text;
      open = !has_odd_quotes(more->text);
    }
  }

  std::vector<NumberedLine> read_sample() {
    constexpr std::size_t max_lines = 1000;
    constexpr std::size_t enough_bytes = 1 << 20;
    std::vector<NumberedLine> sample;
    for (std::size_t bytes = 0; sample.size() < max_lines && bytes < enough_bytes;) {
      auto line = next_line();
      if (!line) break;
      bytes += line->text.size();
      sample.push_back(std::move(*line));
    }
    return sample;
  }

  void add(const NumberedLine& line) {
    const bool whole_row = layout_.columns.empty();
    const Cells cells = cells_of(line.text, whole_row ? std::nullopt : layout_.delimiter);
    if (cells == layout_.headings) return;  // Two exports, one after the other.
    totals_.resize(std::max(totals_.size(), cells.size()));
    if (whole_row) {
      for (std::size_t i = 0; i < cells.size(); ++i) add_roll(line, cells[i], totals_[i]);
      return;
    }
    if (line.number == last_row_) {
      refuse(line, fmt::format("the row is longer than {} MiB", NumberedLines::max_line_mebibytes));
    }
    last_row_ = line.number;
    if (layout_.columns.front() >= cells.size()) {
      refuse_as_note(line, fmt::format("the row has no column {}", layout_.columns.front() + 1));
    }
    for (const std::size_t column : layout_.columns) {
      if (column < cells.size()) add_roll(line, cells[column], totals_[column]);
    }
  }

  void add_roll(const NumberedLine& line, const std::string& cell, ColumnTotal& above) {
    if (cell.empty()) return;
    const auto value = whole_number(cell);
    if (!value && is_misencoded(cell)) refuse(line, save_as_utf8);
    if (!value) refuse_as_note(line, in_quotes(cell) + " is not a whole number");
    if (above.comes_to(*value)) refuse_as_note(line, in_quotes(cell) + " is its column's total");
    above.add(*value);
    test_.add_roll(*value);
  }

  [[noreturn]] void refuse_as_note(const NumberedLine& line, const std::string& cause) const {
    refuse(line, cause + R"(; a line that is a note must start with "# ")");
  }

  [[noreturn]] void refuse(const NumberedLine& line, const std::string& cause) const {
    throw BadInput(fmt::format("{}:{}: {}", file_name_, line.number, cause));
  }

  std::string file_name_;
  NumberedLines lines_;
  std::int64_t comment_ = 0;   ///< The number of the latest comment, which may come in pieces.
  std::int64_t last_row_ = 0;  ///< The same for a row.
  bool has_ended_ = false;
  RollLayout layout_;
  std::vector<ColumnTotal> totals_;
  DiceTest test_;
};

}  // namespace

RollsRead read_recorded_rolls(const std::string& file_name, Blocks bytes,
                              const std::vector<std::string>& columns) {
  return RollReader(file_name, std::move(bytes)).read(columns);
}

}  // namespace dicehall
