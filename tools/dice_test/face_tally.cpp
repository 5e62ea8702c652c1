#include "tools/dice_test/face_tally.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "tools/dice_test/roll_layout.hpp"

namespace dicehall {
namespace {

struct GridCell {
  std::string text;
  std::int64_t line = 0;
};

/// The cells of one column, or of one row. All the strips of a grid have the same length.
using Strip = std::vector<GridCell>;
using Grid = std::vector<Strip>;

/// The faces that a strip lists, by their places in it.
using Labels = std::map<std::size_t, std::int64_t>;

Grid rows_of(std::span<const NumberedLine> lines, std::optional<char> delimiter) {
  Grid rows;
  std::size_t width = 0;
  for (const NumberedLine& line : lines) {
    Strip& row = rows.emplace_back();
    for (const std::string& cell : cells_of(line.text, delimiter))
      row.push_back({cell, line.number});
    width = std::max(width, row.size());
  }
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].resize(width, {"", lines[i].number});
  return rows;
}

Grid transposed(const Grid& grid) {
  Grid turned(grid.front().size());
  for (const Strip& strip : grid) {
    for (std::size_t i = 0; i < strip.size(); ++i) turned[i].push_back(strip[i]);
  }
  return turned;
}

/// None unless its numbers are small and all differ. A die that is wrong may show 0 or 7.
Labels labels_in(const Strip& strip) {
  Labels labels;
  std::set<std::int64_t> seen;
  for (std::size_t i = 0; i < strip.size(); ++i) {
    const std::string& text = strip[i].text;
    const auto face = whole_number(text.substr(0, text.find_last_not_of(':') + 1));
    if (!face) continue;
    if (*face < 0 || *face > 2L * die_faces || !seen.insert(*face).second) return {};
    labels[i] = *face;
  }
  return labels;
}

std::ptrdiff_t faces_among(const Labels& labels) {
  return std::ranges::count_if(labels, is_face, &Labels::value_type::second);
}

/// Neither 1,000 nor 1.000 is one, since it may be a thousand or one.
std::optional<std::int64_t> count_in(const GridCell& cell) {
  constexpr std::int64_t largest = 1'000'000'000'000;
  const std::size_t mark = cell.text.find_first_of(".,");
  const std::string fraction = mark == std::string::npos ? "0" : cell.text.substr(mark + 1);
  const auto count = parse_integer(cell.text.substr(0, mark));
  const bool is_count = count && *count >= 0 && *count <= largest;
  return is_count && (fraction == "0" || fraction == "00") ? count : std::nullopt;
}

/// A grid of which one strip may list the faces.
class FaceTally {
 public:
  FaceTally(Grid grid, std::string_view strip_name)
      : grid_(std::move(grid)), strip_name_(strip_name) {
    for (const Strip& strip : grid_) {
      if (Labels labels = labels_in(strip); faces_among(labels) > faces_among(labels_))
        labels_ = std::move(labels);
    }
    if (faces_among(labels_) < die_faces / 2) return;
    const std::size_t first = labels_.begin()->first;
    for (std::size_t i = 0; i < grid_.size(); ++i) {
      headings_.push_back(first == 0 ? "" : grid_[i][first - 1].text);
      const auto is_large = [](const GridCell& cell) {
        return count_in(cell) ? count_in(cell) > 2L * die_faces
                              : !cell.text.empty() && !is_word(cell.text);
      };
      if (count_cells(i, is_large) > 0 && labels_in(grid_[i]) != labels_) candidates_.push_back(i);
    }
    // Then the labels are the trial numbers of a few rolls.
    if (std::ranges::any_of(grid_, [&](const Strip& strip) { return holds_rolls(strip); }))
      candidates_.clear();
  }

  bool is_found() const { return !candidates_.empty(); }

  RollsRead read(const std::string& file_name, const std::vector<std::string>& wanted) const {
    RollsRead rolls;
    const RollLayout names{.headings = headings_};
    const auto chosen =
        wanted.empty() ? likely_counts() : names.columns_called(file_name, wanted, candidates_);
    if (wanted.empty() && chosen.size() > 1) {
      throw BadInput(
          fmt::format("{}: cannot tell where the counts are; choose with --column from {}",
                      file_name, names.describe(chosen, strip_name_)));
    }
    for (const std::size_t strip : chosen) add_counts(file_name, grid_[strip], rolls.test);
    rolls.remark = fmt::format("{}: read {} as a count for each face\n", file_name,
                               names.describe(chosen, strip_name_));
    return rolls;
  }

 private:
  bool holds_rolls(const Strip& strip) const {
    std::set<std::int64_t> faces;
    for (const auto& [place, label] : labels_)
      faces.insert(whole_number(strip[place].text).value_or(0));
    return std::ranges::all_of(faces, is_face) && faces.size() > 1 && faces.size() < labels_.size();
  }

  std::size_t count_cells(std::size_t strip, const auto& test) const {
    return std::ranges::count_if(labels_, [&](const auto& label) {
      return static_cast<bool>(test(grid_[strip][label.first]));
    });
  }

  /// Beside the counts there may be what was expected, which is the same for all, and shares.
  std::vector<std::size_t> likely_counts() const {
    const std::set<std::string> usual = {"count", "counts",   "freq",  "frequency",
                                         "n",     "observed", "tally", "times"};
    std::vector<std::size_t> likely = candidates_;
    const auto prefer = [&](const auto& test) {
      if (std::ranges::any_of(likely, test)) std::erase_if(likely, std::not_fn(test));
    };
    prefer([&](std::size_t strip) { return usual.contains(ascii_lowercase(headings_[strip])); });
    prefer([&](std::size_t strip) {
      const std::string& first = grid_[strip][labels_.begin()->first].text;
      return count_cells(strip, [&](const GridCell& cell) { return cell.text != first; }) > 0;
    });
    prefer([&](std::size_t strip) { return 2 * count_cells(strip, count_in) > labels_.size(); });
    return likely;
  }

  void add_counts(const std::string& file_name, const Strip& counts, DiceTest& test) const {
    const auto refusal = [&](const GridCell& cell, std::string_view cause) {
      return BadInput(
          fmt::format("{}:{}: {} {}", file_name, cell.line, in_quotes(cell.text), cause));
    };
    std::int64_t total = 0;
    for (const auto& [place, face] : labels_) {
      const auto count = count_in(counts[place]);
      if (!count)
        throw refusal(counts[place], "is not a count; write it in plain digits, such as 1500");
      test.add_tally(face, *count);
      total += *count;
    }
    // A face that is missing counts 0, unless it is only its label that is mistyped.
    for (std::size_t i = 0; i < counts.size() && faces_among(labels_) < die_faces; ++i) {
      if (!labels_.contains(i) && count_in(counts[i]).value_or(total) != total)
        throw refusal(counts[i], "is the count of no face from 1 to 6");
    }
  }

  Grid grid_;
  std::string_view strip_name_;
  Labels labels_;
  Cells headings_;
  /// The strips that have more than faces beside the labels.
  std::vector<std::size_t> candidates_;
};

}  // namespace

std::optional<RollsRead> read_face_tally(const std::string& file_name,
                                         std::span<const NumberedLine> lines,
                                         const std::vector<std::string>& wanted) {
  // Less than the rolls that the test needs would take, written out.
  constexpr std::size_t max_lines = 40;
  constexpr std::size_t max_width = 24;
  const auto is_wide = [](const NumberedLine& line) {
    return std::ranges::count_if(cells_of(line.text), std::not_fn(is_word)) >
           std::ptrdiff_t{max_width};
  };
  if (lines.empty() || lines.size() > max_lines || std::ranges::any_of(lines, is_wide)) return {};
  for (const auto delimiter : std::array<std::optional<char>, 4>{'\t', ';', ',', {}}) {
    const Grid rows = rows_of(lines, delimiter);
    for (const FaceTally& tally : {FaceTally(transposed(rows), "column"), FaceTally(rows, "row")}) {
      if (tally.is_found()) return tally.read(file_name, wanted);
    }
  }
  return {};
}

}  // namespace dicehall
