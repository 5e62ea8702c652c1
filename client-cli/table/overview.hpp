#pragma once

#include <string>
#include <vector>

#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

// What the plain view shows of any game, in both modes. The `view` of its description chooses.

/// What follows "won" or "lost", such as " on time"; empty for a game that was played out.
std::string_view manner_text(Ending reason);

/// Whose turn it is, or how the game ended.
std::string headline(const TableView& view);
/// In order, as far as the viewer may see them. A hidden one is 0.
std::vector<int> faces_in_cup(const TableView& view, Seat seat);
/// Whether a die under a cup counts.
bool is_marked(const TableView& view, int face);
/// None before the first roll.
std::vector<int> faces_on_show(const TableView& view);
/// Each like "Round: 3".
std::vector<std::string> table_facts(const TableView& view);

struct SeatColumn {
  std::string label;
  std::vector<std::string> values;  ///< One for each seat.
  int width = 0;                    ///< If they start on the left, and need room to change.
};

std::vector<SeatColumn> seat_columns(const TableView& view);

/// Like "####++....": the seat's score and its pot, toward the target. Empty without one.
std::string progress_bar(const TableView& view, Seat seat, int width);

struct SheetRow {
  struct Cell {
    std::string filled;
    std::string offer;  ///< What the seat would get there now, if it may fill it.
  };

  std::string name;  ///< Empty for the total.
  std::string title;
  std::vector<Cell> cells;  ///< One for each seat.
};

/// None, if the game has no score sheet.
/// A row offers the most that it can give, with the viewer's `picked` dice if it takes any.
std::vector<SheetRow> sheet_rows(const TableView& view, const std::set<int>& picked = {});

// All of that as whole lines, for where there is room.

std::string facts_text(const TableView& view);
std::string seats_text(const TableView& view);
std::string sheet_text(const TableView& view);

}  // namespace dicehall::client
