#pragma once

#include <string>

#include "client-cli/screen/terminal.hpp"
#include "client-cli/table/table_client.hpp"

namespace dicehall::client {

/// How one game looks and which keys play it. The table's screen does all the rest.
struct GamePanes {
  static constexpr int rows = 21;
  static constexpr int columns = 50;

  /// Goes beside the title.
  void (*draw_indicator)(const Pane& line, const TableView& view);
  void (*draw_table)(const Pane& pane, const TableClient& client);
  /// A few characters on where a seat stands.
  std::string (*standing)(const TableView& view, Seat seat);
  std::optional<Action> (*action_for)(Key key, const TableView& view);
  std::string (*keys_help)(const TableView::Turn& turn);
};

extern const GamePanes slop_panes;
extern const GamePanes chuck_panes;

/// A seat's letter, which stands for it wherever colour cannot.
inline std::string token_of(Seat seat) {
  return {static_cast<char>('A' + seat.index)};
}

inline Style token_style(Seat seat) {
  using enum Colour;
  constexpr std::array colours{cyan, yellow, magenta, blue, green, red, plain, plain};
  return {.colour = colours.at(seat.index), .bold = true, .reverse = true};
}

}  // namespace dicehall::client
