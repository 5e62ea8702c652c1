#pragma once

#include "client-cli/screen/pieces.hpp"
#include "client-cli/table/moves.hpp"

// The parts of the plain view on the full screen.

namespace dicehall::client {

/// The dice, and below them two rows: which are picked and what that is worth, or else a banner.
inline constexpr int felt_rows = die_rows + 2;
void draw_felt(const Pane& pane, const TableView& view, const Selection& selection);

/// The rows and the columns that something needs, which may be more than it had.
struct Extent {
  int rows = 0;
  int columns = 0;
};

Extent draw_sheet(const Pane& pane, const TableView& view, const Selection& selection);
Extent draw_seat_rows(const Pane& pane, const TableView& view);

}  // namespace dicehall::client
