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
/// None before the first roll.
std::vector<int> faces_on_show(const TableView& view);
/// Each like "Round: 3".
std::vector<std::string> table_facts(const TableView& view);

struct SeatColumn {
  std::string label;
  std::vector<std::string> values;  ///< One for each seat.
};

std::vector<SeatColumn> seat_columns(const TableView& view);

/// A line for each rating that a game has changed.
std::string ratings_text(const TableView& view);

}  // namespace dicehall::client
