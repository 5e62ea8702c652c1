#pragma once

#include "client-cli/tournament/tournament_view.hpp"

namespace dicehall::client {

// A tournament in columns, for both modes.

struct Listing {
  struct Row {
    std::string text;
    std::string player;            ///< If it is an entrant's row.
    std::optional<TableId> table;  ///< If it is a game's, and that has one.
  };

  std::string heading;
  std::vector<Row> rows;
  std::string notes;  ///< Whole lines.

  /// Whole lines, with at most `count` of the rows.
  std::string text(std::size_t count = SIZE_MAX) const;
};

/// `brief` has the columns that scripts read from the organiser's `dicehall tournament`.
enum class Detail : std::uint8_t { full, brief };

/// Before the start, only who is in.
Listing standings_listing(const TournamentView& view, Detail detail = Detail::full);
/// The columns for opponents begin with the one at index `first`.
Listing cross_table_listing(const TournamentView& view, std::size_t first = 0);
Listing playing_listing(const TournamentView& view);
/// The view must have that player's games.
Listing games_listing(const TournamentView& view, const std::string& player);

}  // namespace dicehall::client
