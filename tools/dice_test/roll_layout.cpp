#include "tools/dice_test/roll_layout.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "tools/dice_test/dice_test.hpp"

namespace dicehall {
namespace {

using Lines = std::span<const NumberedLine>;
using Columns = std::vector<std::size_t>;

/// What the sample has in one column.
struct Column {
  void add(const std::string& cell) {
    if (cell.empty()) return;
    ++cells;
    const auto value = whole_number(cell);
    if (!value) return;
    if (is_face(*value)) ++faces;
    if (++numbers > 1) {
      rises += *value > last ? 1 : 0;
      falls += *value < last ? 1 : 0;
    }
    last = *value;
  }

  /// Nine steps in ten go one way, which six faces cannot keep up.
  bool is_counter() const {
    return numbers >= 10 && faces < numbers && std::max(rises, falls) * 10 >= (numbers - 1) * 9;
  }
  bool may_hold_rolls() const { return numbers * 2 > cells && !is_counter(); }
  /// A short column proves neither of these.
  bool shows_faces() const { return numbers >= 100 && faces * 2 >= numbers; }
  bool lacks_faces() const { return numbers >= 100 && faces * 2 < numbers; }

  int cells = 0;
  int numbers = 0;
  int faces = 0;
  int rises = 0;
  int falls = 0;
  std::int64_t last = 0;
};

/// "Die 1" and "1000 rolls" are words. "4 five 6", "NaN" and "#N/A,2" are rolls with a mistake.
bool is_all_words(const std::string& line) {
  const std::set<std::string> missing_rolls = {"na", "n/a", "nan", "inf", "infinity", "null"};
  const Cells parts = cells_of(line);
  const std::string first = ascii_lowercase(parts.at(0));
  const bool is_error = first.starts_with('#') && first.find_first_of("/!?") != std::string::npos;
  if (parts.size() == 1 && (is_error || missing_rolls.contains(first))) return false;
  // A trial's number and its roll, with a note of any length.
  if (parts.size() > 2 && is_whole_number(parts[0]) && is_whole_number(parts[1])) return false;
  const auto numbers = std::ranges::count_if(
      parts, [](const std::string& part) { return !part.empty() && !is_word(part); });
  return numbers <= std::ranges::count_if(parts, is_word) &&
         std::ranges::none_of(cells_of(line, delimiter_of(line).value_or(',')), is_whole_number);
}

/// A heading such as 1, 2, 3 ... 40, or the ",0,1" of a data frame's nameless columns.
bool numbers_the_columns(const std::string& line) {
  const Cells parts = cells_of(line);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const auto value = whole_number(parts[i]);
    if (!value || *value < 1 || whole_number(parts[i - 1]) != *value - 1) return false;
  }
  return parts.size() >= 10 || line == ",0" || line.starts_with(",0,1");
}

/// Rolls typed with one separator here and another there have none.
std::optional<char> usual_delimiter(Lines rows) {
  std::map<std::optional<char>, std::size_t> counts;
  for (const NumberedLine& row : rows) ++counts[delimiter_of(row.text)];
  for (const auto& [delimiter, count] : counts) {
    if (count * 4 >= rows.size() * 3) return delimiter;
  }
  return {};
}

/// None if `line` is only a title, which does not name the columns of `first_row`.
Cells headings_in(const std::string& line, const Cells& first_row, std::optional<char> delimiter) {
  if (first_row.size() == 1) return cells_of(line, '\n');
  Cells headings = cells_of(line, delimiter);
  const bool is_title = std::all_of(headings.begin() + 1, headings.end(),
                                    [](const std::string& cell) { return cell.empty(); });
  return headings.size() != first_row.size() || is_title ? Cells{} : headings;
}

/// Which of a line's cells are whole numbers.
std::vector<bool> shape_of(const std::string& line) {
  std::vector<bool> shape;
  for (const std::string& cell : cells_of(line, delimiter_of(line)))
    shape.push_back(is_whole_number(cell));
  return shape;
}

/// Whether line `i` lies between two like rows under a `heading`, as "Bob,absent" may.
bool is_among_rows(Lines sample, std::size_t i, const std::string& heading) {
  const std::string& above = sample[i - 1].text;
  const auto delimiter = delimiter_of(above);
  return i + 1 < sample.size() && shape_of(above) == shape_of(sample[i + 1].text) &&
         !headings_in(heading, cells_of(above, delimiter), delimiter).empty();
}

/// Lines such as "Sides,6" count too, if a heading follows them.
std::size_t count_title_lines(Lines sample) {
  constexpr std::size_t max_title_lines = 20;
  std::size_t count = 0;
  for (std::size_t i = 0; i < std::min(sample.size(), max_title_lines); ++i) {
    const std::string& line = sample[i].text;
    if (is_all_words(line) || numbers_the_columns(line)) {
      if (count > 0 && count < i && is_among_rows(sample, i, sample[count - 1].text)) break;
      count = i + 1;
    } else if (!is_word(cells_of(line).at(0))) {
      break;
    }
  }
  // Words that go on and on are rows, such as "Ada 3".
  return count == max_title_lines ? 0 : count;
}

std::vector<Column> survey(Lines rows, std::optional<char> delimiter) {
  constexpr std::size_t max_columns = 16'384;  // As many as a spreadsheet has.
  std::vector<Column> columns;
  for (const NumberedLine& row : rows) {
    const Cells cells = cells_of(row.text, delimiter);
    const std::size_t width = std::min(cells.size(), max_columns);
    columns.resize(std::max(columns.size(), width));
    for (std::size_t i = 0; i < width; ++i) columns[i].add(cells[i]);
  }
  return columns;
}

template <class Test>
Columns columns_where(const std::vector<Column>& columns, Test test) {
  Columns found;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (std::invoke(test, columns[i])) found.push_back(i);
  }
  return found;
}

/// "Die 1" and "die_2" are both "die".
std::string stem_of(const std::string& heading) {
  return ascii_lowercase(heading.substr(0, heading.find_last_not_of("0123456789 _#.") + 1));
}

/// Those of `candidates` that the headings single out, or none.
Columns by_headings(const Columns& candidates, const Cells& headings) {
  const std::set<std::string> usual = {"face", "outcome", "result", "roll", "rolls", "value"};
  std::set<std::string> stems;
  Columns named;
  for (const std::size_t column : candidates) {
    const std::string stem = column < headings.size() ? stem_of(headings[column]) : "";
    stems.insert(stem);
    if (usual.contains(stem)) named.push_back(column);
  }
  return stems.size() == 1 ? candidates : named.size() == 1 ? named : Columns{};
}

/// The columns that plainly hold the rolls; none for every cell; nothing if it is not plain.
std::optional<Columns> plain_columns(const std::vector<Column>& columns, const Cells& headings) {
  // A few words are mistakes, to be refused with their line, and not a column to pass over.
  const Columns filled =
      columns_where(columns, [](const Column& c) { return c.cells >= 10 || c.may_hold_rolls(); });
  const Columns numeric = columns_where(columns, &Column::may_hold_rolls);
  Columns likely = columns_where(
      columns, [](const Column& c) { return c.may_hold_rolls() && !c.lacks_faces(); });
  if (std::ranges::none_of(columns, &Column::shows_faces)) likely = numeric;
  const bool counts = std::ranges::any_of(columns, &Column::is_counter);
  if (counts && numeric.empty() && !headings.empty()) return std::nullopt;
  if (columns.size() == 1 || numeric.empty()) return Columns{};
  if (!headings.empty()) {
    const Columns chosen = by_headings(likely, headings);
    // Beside a sound "Die 1", a "Die 2" that shows no faces is broken, and must not be passed over.
    if (by_headings(numeric, headings) == numeric) return numeric;
    return chosen.empty() ? std::nullopt : std::optional(chosen);
  }
  if (likely == filled) return Columns{};
  return numeric.size() == 1 ? std::optional(numeric) : std::nullopt;
}

std::optional<std::size_t> column_called(const std::string& name, const Cells& headings) {
  if (const auto number = parse_integer(name); number > 0) return *number - 1;
  const auto matches = [&](const std::string& heading) {
    return ascii_lowercase(heading) == ascii_lowercase(name);
  };
  if (std::ranges::count_if(headings, matches) != 1) return {};
  return std::ranges::find_if(headings, matches) - headings.begin();
}

}  // namespace

RollLayout RollLayout::find(const std::string& file_name, Lines sample,
                            const std::vector<std::string>& wanted) {
  RollLayout layout{.title_lines = count_title_lines(sample)};
  const Lines rows = sample.subspan(layout.title_lines);
  if (rows.empty()) return layout;
  layout.delimiter = usual_delimiter(rows);
  if (layout.title_lines > 0) {
    // The headings' own delimiter is the surer one: numbers may have commas in them.
    const std::string& above = sample[layout.title_lines - 1].text;
    const auto own = delimiter_of(above);
    if (own && cells_of(above, own).size() == cells_of(rows[0].text, own).size())
      layout.delimiter = own;
    layout.headings =
        headings_in(above, cells_of(rows[0].text, layout.delimiter), layout.delimiter);
  }
  const std::vector<Column> columns = survey(rows, layout.delimiter);

  const Columns filled = columns_where(columns, [](const Column& c) { return c.cells > 0; });
  if (!wanted.empty()) {
    layout.columns = layout.columns_called(file_name, wanted, filled);
    return layout;
  }

  const auto plain = plain_columns(columns, layout.headings);
  if (!plain) {
    throw BadInput(fmt::format(
        "{}:{}: cannot tell where the rolls are; choose with --column, one or more, from {}",
        file_name, rows[0].number, layout.describe(filled)));
  }
  layout.columns = *plain;
  return layout;
}

Columns RollLayout::columns_called(const std::string& file_name,
                                   const std::vector<std::string>& wanted,
                                   std::span<const std::size_t> offered) const {
  Columns called;
  for (const std::string& name : wanted) {
    const auto column = column_called(name, headings);
    if (!column || std::ranges::count(offered, *column) == 0 ||
        std::ranges::count(called, *column) != 0) {
      throw BadInput(fmt::format("{}: --column {} must name one column, once; the file has {}",
                                 file_name, in_quotes(name), describe(offered)));
    }
    called.push_back(*column);
  }
  return called;
}

std::string RollLayout::describe(std::span<const std::size_t> some_columns,
                                 std::string_view noun) const {
  constexpr std::size_t max_shown = 12;
  std::vector<std::string> parts;
  for (const std::size_t column : some_columns.first(std::min(some_columns.size(), max_shown))) {
    const bool named = column < headings.size() && !headings[column].empty();
    parts.push_back(std::to_string(column + 1) +
                    (named ? " (" + in_quotes(headings[column]) + ")" : ""));
  }
  if (some_columns.size() > max_shown) parts.emplace_back("...");
  return fmt::format("{}{} {}", noun, parts.size() == 1 ? "" : "s", fmt::join(parts, ", "));
}

}  // namespace dicehall
