#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "server/tournaments/bracket.hpp"

namespace dicehall::tournaments {

/// How one entrant stands.
struct Row {
  Place place = 0;
  std::size_t rank = 0;  ///< From 1. Those who are level in everything share one.
  double points = 0;
  std::array<double, 2> tie_breaks{};
  int won = 0;
  int drawn = 0;
  int lost = 0;
  int absent = 0;  ///< Games lost without sitting down. They are not in `lost`.
  int timeouts = 0;
  std::vector<std::optional<double>>
      against;  ///< The points taken from each place, once they have met.
};

struct TieBreak {
  std::string_view title;
  std::string_view description;
  double (*of)(const Row& row, const std::vector<Row>& by_place);
};

/// In the order in which they apply.
std::array<TieBreak, 2> tie_breaks_of(const Terms& terms);

/// The best first.
std::vector<Row> standings_of(const Bracket& bracket, const Terms& terms);

}  // namespace dicehall::tournaments
