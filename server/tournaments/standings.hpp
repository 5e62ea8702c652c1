#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "server/tournaments/bracket.hpp"

namespace dicehall::tournaments {

/// One entrant's round, as the tie-breaks see it.
struct Meeting {
  Place opponent = 0;  ///< The entrant's own place, if no game of the round was played.
  double taken = 0;
  bool has_result = false;
  bool is_under_way = false;
};

/// How one entrant stands. Those who are level in everything share a rank.
struct Row : message::TournamentRow {
  Place place = 0;
  /// The points taken from each place, once they have met.
  std::vector<std::optional<double>> taken_from;
  std::vector<Meeting> meetings;
};

struct TieBreak : message::TieBreak {
  double (*of)(const Row& row, const std::vector<Row>& by_place);
};

/// In the order in which they apply.
std::array<TieBreak, 2> tie_breaks_of(const Terms& terms);

/// The best first.
std::vector<Row> standings_of(const Bracket& bracket, const Terms& terms);

}  // namespace dicehall::tournaments
