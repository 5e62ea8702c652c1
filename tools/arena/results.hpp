#pragma once

#include <array>
#include <string>
#include <vector>

#include "kit/programs/program.hpp"
#include "kit/reports/win_rates.hpp"
#include "tools/arena/sample.hpp"

namespace dicehall {

/// How one strategy did against all the others.
struct Placing {
  std::string name;
  std::pair<double, double> merit;  ///< What the ranking goes by.
  double best_share = 1;            ///< Of `points`. One who has several seats cannot win in all.
  Sample points;                    ///< To its games. The winners of each share a point.
  Sample given_away;  ///< Chance of winning, to its decisions. Only in a solvable game.
  Sample scores;      ///< The game's own, to the games that have any.
  std::array<std::int64_t, ProgramFault::kind_names.size()> faults{};

  std::int64_t all_faults() const;
};

struct ArenaResults {
  std::size_t seats = 2;
  std::int64_t games = 0;
  WinRates win_rates;            ///< It has pairs only if there are two seats.
  std::vector<Placing> ranking;  ///< The best first.
  std::int64_t saved = 0;
  std::vector<std::string> never_answered;  ///< Programs that were asked in vain, every time.

  std::string table() const;
  std::string json() const;
  /// Of the ranking.
  std::string csv() const;
  /// A line for each program that has lost games by a fault.
  std::string fault_counts() const;
};

}  // namespace dicehall
