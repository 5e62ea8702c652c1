#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "protocol/seat.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// The time that seats have to act. None of it is stored: after a restart everyone starts afresh.
class TurnClock {
 public:
  /// A `limit` of zero is no clock.
  TurnClock(std::chrono::seconds limit, bool hurries_the_idle)
      : limit_(limit), hurries_the_idle_(hurries_the_idle) {}

  std::chrono::seconds limit() const { return limit_; }

  Time started() const { return started_; }
  void restart(Time now) { started_ = now; }
  /// Restarts if the game has moved on to another period.
  void follow(std::int64_t period, Time now) {
    if (period != period_) restart(now);
    period_ = period;
  }

  void note_timeout(Seat seat) { ++timeouts_in_a_row_.at(seat.index); }
  void recall_timeouts(Seat seat, int count) { timeouts_in_a_row_.at(seat.index) = count; }
  void note_presence(Seat seat) { timeouts_in_a_row_.at(seat.index) = 0; }
  int timeouts(Seat seat) const { return timeouts_in_a_row_.at(seat.index); }
  bool is_hurried(Seat seat) const { return hurries_the_idle_ && is_idle(seat); }
  bool is_idle(Seat seat) const { return timeouts_in_a_row_.at(seat.index) >= timeouts_until_idle; }

  /// An idle seat holds the others up only briefly, yet long enough for its player to act.
  std::optional<Time> deadline(Seat seat) const {
    if (limit_.count() == 0) return {};
    const Duration full = limit_;
    return started_ + (is_hurried(seat) ? std::min(full / 10, longest_idle_turn) : full);
  }

 private:
  static constexpr int timeouts_until_idle = 2;
  static constexpr Duration longest_idle_turn = std::chrono::seconds(2);

  std::chrono::seconds limit_;
  bool hurries_the_idle_;
  Time started_;
  std::optional<std::int64_t> period_;
  std::array<int, max_seats> timeouts_in_a_row_{};
};

}  // namespace dicehall
