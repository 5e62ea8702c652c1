#pragma once

#include <deque>
#include <set>

#include "client-cli/screen/terminal.hpp"
#include "client-cli/table/remark.hpp"
#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

// What any game may draw.

inline constexpr Style heading_style{.colour = Colour::yellow, .bold = true};
inline constexpr Style alarming{.colour = Colour::red, .bold = true, .reverse = true};
inline constexpr Style beckoning{.colour = Colour::green, .bold = true, .reverse = true};

inline constexpr int die_rows = 5;
inline constexpr int die_columns = 10;

/// With pips if they have six sides, and as bare numbers if they do not fit. A face of 0 is blank.
/// Gives the columns that each takes, or 0 if they need more than a row.
int draw_dice(const Pane& pane, const std::vector<int>& faces, int sides = die_faces,
              const std::set<int>& raised = {});

/// A seat's letter, which stands for it wherever colour cannot.
std::string token_of(Seat seat);
Style token_style(Seat seat);

/// Fills the line with whether the seat may act, its token and its occupant, and then `ending`.
void draw_seat(const Pane& line, const TableView& view, Seat seat, const std::string& ending);

/// The text's lines. Those that are too long are wrapped, and the others keep their spacing.
std::vector<std::string> rows_of(std::string_view text, int columns);
/// Wraps each of the text's lines, and returns the rows that they need.
int draw_text(const Pane& pane, std::string_view text, Style style = {});
/// In as many lines as it takes, with none broken that fits on one.
std::string side_by_side(const std::vector<std::string>& items, int columns);

struct StyledLine {
  std::string text;
  Style style;
};

/// Scrolled so that the `selected` line shows, which is in reverse. That may be none of them.
void draw_list(const Pane& pane, const std::vector<StyledLine>& lines, int selected);
/// The latest that fit, oldest on top. They are given newest first.
void draw_remarks(const Pane& pane, const std::deque<Remark>& remarks);
/// In red on the status line, and over as many rows above it as the text needs.
void draw_refusal(const Pane& line, std::string_view text);

}  // namespace dicehall::client
