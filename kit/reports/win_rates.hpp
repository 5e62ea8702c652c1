#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/json/json_writer.hpp"

namespace dicehall {

/// How one player did against another.
struct WinRate {
  std::string player;
  std::string opponent;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t losses = 0;

  /// For games that are not independent of each other.
  std::optional<std::pair<double, double>> known_interval;

  double rate() const;
  /// At 95%. Unless it is known, it is Wilson's, which holds for few games and lopsided results
  /// too.
  std::pair<double, double> interval() const;
  void write_fields(JsonWriter& json) const;
};

struct WinRates {
  std::vector<WinRate> pairs;
  double seconds = 0;
};

std::string win_rates_table(const WinRates& results);

}  // namespace dicehall
