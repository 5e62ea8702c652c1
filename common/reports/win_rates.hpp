#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dicehall {

/// How one player did against another.
struct WinRate {
  std::string player;
  std::string opponent;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t losses = 0;

  double rate() const;
  /// Wilson's 95% interval, which holds for few games and lopsided results too.
  std::pair<double, double> interval() const;
};

struct WinRates {
  std::vector<WinRate> pairs;
  double seconds = 0;
};

std::string win_rates_table(const WinRates& results);
std::string win_rates_json(const WinRates& results);

}  // namespace dicehall
