#pragma once

#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {

// A tournament in columns, for both modes.

struct Listing {
  std::string heading;
  std::vector<std::string> rows;  ///< One for each entrant or game, in the view's order.
  std::string notes;              ///< Whole lines.

  /// Whole lines, with at most `count` of the rows.
  std::string text(std::size_t count = SIZE_MAX) const;
};

/// Before the start, only who is in.
Listing standings_listing(const TournamentView& view);
/// In the columns that scripts read from `dicehall tournament`.
Listing brief_standings_listing(const TournamentView& view);
/// The columns for opponents begin with the one at index `first`.
Listing cross_table_listing(const TournamentView& view, std::size_t first = 0);
Listing playing_listing(const TournamentView& view);
/// The view must have that player's games.
Listing games_listing(const TournamentView& view, const std::string& player);

}  // namespace dicehall::client
