#include <algorithm>

#include <fmt/format.h>

#include "client-cli/games/slop/direction.hpp"
#include "client-cli/screen/game_panes.hpp"

namespace dicehall::client::slop {
namespace {

constexpr int squares_across = 10;
constexpr int last_square = squares_across * squares_across;
constexpr int cell_rows = 2;
constexpr int cell_columns = 5;

/// Square 1 is at the bottom left, and the rows wind back and forth.
Pane cell_of(const Pane& board, int square) {
  const int row = (square - 1) / squares_across;
  const int along = (square - 1) % squares_across;
  const int column = row % 2 == 0 ? along : squares_across - 1 - along;
  return board.part((squares_across - 1 - row) * cell_rows, column * cell_columns, cell_rows,
                    cell_columns);
}

struct DrawnPath {
  char symbol;
  int from;
  int to;
};

/// As they run now, and the first listed last, so that it is drawn on top.
std::vector<DrawnPath> paths_of(const TableView& view) {
  const bool reversed = view.state["reversed"].boolean();
  std::vector<DrawnPath> paths;
  for (const auto& [list, symbol] : {std::pair{"snakes", 'S'}, std::pair{"ladders", 'L'}}) {
    for (const JsonValue& path : view.options["board"][list].items()) {
      const auto ends = path.items();
      paths.push_back({symbol, ends.at(reversed ? 1 : 0).integer<int>(1, last_square),
                       ends.at(reversed ? 0 : 1).integer<int>(1, last_square)});
    }
  }
  std::ranges::reverse(paths);
  return paths;
}

void draw_paths(const Pane& board, const TableView& view) {
  const auto paths = paths_of(view);
  const auto colour_of = [](const DrawnPath& path) {
    return path.to > path.from ? Colour::green : Colour::red;
  };
  for (const DrawnPath& path : paths) {
    cell_of(board, path.to)
        .put(1, 0, fit(fmt::format("({})", path.from), cell_columns),
             {.colour = colour_of(path), .dim = true});
  }
  for (const DrawnPath& path : paths) {
    const auto arrow = path.to > path.from ? glyph("↑", "^") : glyph("↓", "v");
    cell_of(board, path.from)
        .put(1, 0, fit(fmt::format("{}{}{}", path.symbol, arrow, path.to), cell_columns),
             {.colour = colour_of(path), .bold = true});
  }
}

class Panes final : public GamePanes {
  void draw_table(const Pane& board, const TableClient& client) const override {
    const TableView& view = client.view();
    const std::vector<int> positions = view.state["positions"].integers();
    for (int square = 1; square <= last_square; ++square) {
      const Pane cell = cell_of(board, square);
      int column = cell.put(0, 0, std::to_string(square), faint);
      for (const Seat seat : first_seats(std::min(positions.size(), max_seats))) {
        if (positions[seat.index] != square) continue;
        if (column == cell_columns) cell.put(0, column - 1, "+", {.bold = true, .reverse = true});
        column = cell.put(0, column, token_of(seat), token_style(seat));
      }
    }
    draw_paths(board, view);
    // Square 0 is the row below the board, which has the key once all have left it.
    const Pane start = board.below(squares_across * cell_rows);
    int column = 0;
    for (const Seat seat : first_seats(std::min(positions.size(), view.seats.size()))) {
      if (positions[seat.index] != 0 || !view.seats[seat.index]) continue;
      if (column == 0) column = start.put(0, 0, "0", faint);
      column = start.put(0, column, token_of(seat), token_style(seat));
    }
    start.put(0, column == 0 ? 0 : column + 1,
              fmt::format("S snake, L ladder, {}{} to, ( ) from", glyph("↑", "^"), glyph("↓", "v")),
              faint);
  }

  bool draws_seats() const override { return false; }

  void draw_indicator(const Pane& line, const TableView& view) const override {
    const bool reversed = view.state["reversed"].boolean();
    line.put(0, 0, " Paths: " + direction_text(view.state) + " ",
             {.colour = reversed ? Colour::magenta : Colour::plain,
              .bold = reversed,
              .reverse = reversed});
  }

  std::string standing(const TableView& view, Seat seat) const override {
    return fmt::format("{:>3}", view.state["positions"].integers().at(seat.index));
  }

  std::optional<Action> action_for(Key key, const TableView& view) const override {
    const bool deciding = view.my_turn() != nullptr && view.my_turn()->allows("keep");
    if (key == ' ' || key == key_enter) return Action{deciding ? "keep" : "roll"};
    if (key == 'r') return Action{"roll"};
    if (key == 't') return Action{"toggle"};
    return key == 'k' ? std::optional(Action{"keep"}) : std::nullopt;
  }

  std::string keys_guide(const TableView& /*view*/) const override {
    return "Space or r rolls. Then t toggles the paths, and Space or k keeps them.";
  }

  std::string keys_help(const TableView& /*view*/, const message::Turn& turn) const override {
    return turn.allows("roll") ? "Space rolls" : "t toggles the paths, Space keeps them";
  }
};

const GamePanes::Own panes("slop", std::make_unique<Panes>());

}  // namespace

}  // namespace dicehall::client::slop
