#include "client-cli/screen/pieces.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

void draw_die(const Pane& pane, int face, int sides, Style style) {
  constexpr std::array<std::string_view, 7> pips{"         ", "    o    ", "o       o", "o   o   o",
                                                 "o o   o o", "o o o o o", "o oo oo o"};
  const int inside = pane.columns - 3;
  const bool has_pips = face == 0 || (sides == die_faces && face > 0 && face <= die_faces);
  std::string edge;
  for (int i = 0; i < inside; ++i) edge += glyph("─", "-");
  pane.put(0, 0, fmt::format("{}{}{}", glyph("╭", "+"), edge, glyph("╮", "+")), style);
  for (int row = 0; row < 3; ++row) {
    std::vector<std::string_view> marks;
    for (const char pip : has_pips ? pips.at(face).substr(3UL * row, 3) : "")
      marks.push_back(pip == 'o' ? glyph("●", "o") : " ");
    const std::string middle =
        !has_pips && row == 1 ? std::to_string(face) : fmt::format("{}", fmt::join(marks, " "));
    pane.put(row + 1, 0, fmt::format("{0}{1:^{2}}{0}", glyph("│", "|"), middle, inside), style);
  }
  pane.put(4, 0, fmt::format("{}{}{}", glyph("╰", "+"), edge, glyph("╯", "+")), style);
}

Style style_of(Remark::Kind kind) {
  using enum Remark::Kind;
  if (kind == alarm) return alarming;
  if (kind == chat) return {.colour = Colour::cyan};
  return kind == event ? Style{} : Style{.colour = Colour::yellow};
}

}  // namespace

int draw_dice(const Pane& pane, const std::vector<int>& faces, int sides,
              const std::set<int>& raised) {
  const int width = std::ssize(faces) * die_columns <= pane.columns ? die_columns : die_columns - 2;
  if (std::ssize(faces) * width > pane.columns) {
    const int digits = width_of(std::to_string(std::ranges::max(faces)));
    std::string numbers;
    for (int place = 0; const int face : faces)
      numbers += fmt::format("[{:>{}}]{}", face == 0 ? "" : std::to_string(face), digits,
                             raised.contains(place++) ? '*' : ' ');
    const bool fit_a_row = width_of(numbers) <= pane.columns;
    draw_text(pane.part(fit_a_row ? die_rows - 1 : 1, 0, die_rows - 1, pane.columns), numbers,
              strong);
    return fit_a_row ? digits + 3 : 0;
  }
  for (int place = 0; const int face : faces) {
    draw_die(pane.part(0, place * width, die_rows, width), face, sides,
             raised.contains(place) ? heading_style : Style{});
    ++place;
  }
  return width;
}

std::string token_of(Seat seat) {
  return {static_cast<char>('A' + seat.index)};
}

Style token_style(Seat seat) {
  using enum Colour;
  constexpr std::array colours{cyan, yellow, magenta, blue, green, red, plain, plain};
  return {.colour = colours.at(seat.index), .bold = true, .reverse = true};
}

void draw_seat(const Pane& line, const TableView& view, Seat seat, const std::string& ending) {
  if (!view.seats[seat.index]) {
    const auto awaited = view.awaited_at(seat);
    const std::string name = view.fixture ? view.name(seat) : awaited ? awaited->name : "";
    line.put(0, 4, name.empty() ? "(free seat)" : name + " (not here)", faint);
    return;
  }
  const bool acts = view.turn_of(seat) != nullptr;
  const std::string end = (view.is_idle(seat)   ? " clock "
                           : view.is_away(seat) ? " away "
                           : seat == view.seat  ? " you "
                                                : " ") +
                          ending;
  line.put(0, 0, acts ? ">" : " ", strong);
  int column = line.put(0, 2, token_of(seat), token_style(seat)) + 1;
  column = line.put(0, column, fit(view.name(seat), line.columns - column - width_of(end)),
                    {.bold = acts});
  line.put(0, column, end);
}

std::vector<std::string> rows_of(std::string_view text, int columns) {
  std::vector<std::string> rows;
  for (const std::string& line : lines_of(text)) {
    std::ranges::move(width_of(line) <= columns ? std::vector{line} : wrap(line, columns),
                      std::back_inserter(rows));
  }
  return rows;
}

int draw_text(const Pane& pane, std::string_view text, Style style) {
  int row = 0;
  for (const std::string& line : rows_of(text, pane.columns)) pane.put(row++, 0, line, style);
  return row;
}

std::string side_by_side(const std::vector<std::string>& items, int columns) {
  std::string text;
  int column = columns;
  for (const std::string& item : items) {
    const std::string beside = "   " + item;
    const bool fits = column + width_of(beside) <= columns;
    text += fits ? beside : text.empty() ? item : "\n" + item;
    column = fits ? column + width_of(beside) : width_of(item);
  }
  return text;
}

void draw_list(const Pane& pane, const std::vector<StyledLine>& lines, int selected) {
  const int first = std::min(0, pane.rows - 1 - selected);
  for (int row = first; auto [text, style] : lines) {
    style.reverse = row - first == selected;
    pane.put(row++, 0, text, style);
  }
}

void draw_remarks(const Pane& pane, const std::deque<Remark>& remarks) {
  std::deque<StyledLine> lines;
  for (const Remark& remark : remarks) {
    if (std::ssize(lines) >= pane.rows) break;
    const auto wrapped = wrap(remark.text, pane.columns - 1);
    for (std::size_t i = wrapped.size(); i-- > 0;)
      lines.push_front({(i == 0 ? "" : " ") + wrapped[i], style_of(remark.kind)});
  }
  int row = std::min(0, pane.rows - static_cast<int>(lines.size()));
  for (const auto& [text, style] : lines) pane.put(row++, 0, text, style);
}

void draw_refusal(const Pane& line, std::string_view text) {
  const auto rows = rows_of(text, line.columns);
  int top = line.top + 1 - static_cast<int>(rows.size());
  for (const std::string& row : rows) {
    Pane{top++, line.left, 1, line.columns}.put(0, 0, fit(row, line.columns),
                                                {.colour = Colour::red, .bold = true});
  }
}

}  // namespace dicehall::client
