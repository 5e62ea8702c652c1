#pragma once

#include "client-cli/contest/arena_tables.hpp"
#include "kit/reports/win_rates.hpp"

namespace dicehall::client {

/// How much of its games a bot played itself.
struct Attendance {
  std::int64_t games = 0;
  std::int64_t moves = 0;  ///< The clock's too.
  std::int64_t timeouts = 0;
  std::int64_t games_with_timeouts = 0;
  std::int64_t games_left = 0;

  void add(const Conduct& game);
  /// Whether the bot left every game, or the clock made every move.
  bool is_nil() const { return games_left == games || (timeouts != 0 && timeouts == moves); }
  /// Loud lines, or none if the bot made every move. `clock` is the strategy that plays for it.
  std::string warnings(const std::string& clock) const;
};

struct ArenaReport {
  WinRates rates;
  std::vector<Attendance> attendance;  ///< For each of the pairs.

  std::string text() const;
  std::string json() const;
};

}  // namespace dicehall::client
