#pragma once

#include <cmath>
#include <span>

namespace dicehall {

/// Mark Glickman's Glicko-2, on the familiar scale. The defaults are a newcomer's.
struct Rating {
  double value = 1500;
  double deviation = 350;
  double volatility = 0.06;

  /// What it very likely is at least. Leaderboards go by this.
  double floor() const { return value - 2 * deviation; }
  bool is_provisional() const { return deviation > 110; }
};

/// As players see a rating.
inline int rounded(double rating) {
  return static_cast<int>(std::lround(rating));
}

struct RatedGame {
  Rating opponent;
  double score = 0;  ///< 1 for a win, 0.5 for a draw and 0 for a loss.
};

/// The rating after a period of one game or more.
Rating rate(const Rating& before, std::span<const RatedGame> games);

}  // namespace dicehall
