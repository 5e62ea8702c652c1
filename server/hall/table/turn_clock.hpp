#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "protocol/table_parts.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// The time that seats have to act. After a pause, an outage or a restart everyone starts afresh,
/// unless it is long: that goes on where it stood.
class TurnClock {
 public:
  /// A `limit` of zero is no clock.
  TurnClock(std::chrono::seconds limit, bool hurries_the_idle)
      : limit_(limit), hurries_the_idle_(hurries_the_idle && !is_long()) {}

  std::chrono::seconds limit() const { return limit_; }
  bool is_long() const { return limit_.count() >= long_turn_seconds; }
  bool is_short() const { return limit_.count() != 0 && !is_long(); }

  Time started() const { return started_; }
  Duration used_by(Time time) const { return stopped_.value_or(time) - started_; }
  void set_used(Duration used, Time time) { started_ = stopped_.value_or(time) - used; }
  void restart(Time now) { set_used({}, now); }
  /// Restarts if the game has moved on to another period.
  void follow(std::int64_t period, Time now) {
    if (period != period_) restart(now);
    period_ = period;
  }
  /// For a time in which nobody could play.
  void give_back(Duration lost, Time now) {
    if (!stopped_) started_ = is_long() ? std::min(started_ + lost, now) : now;
  }

  bool is_stopped() const { return stopped_.has_value(); }
  void stop(Time now) { stopped_ = now; }
  void go_on(Time now) { give_back(now - std::exchange(stopped_, {}).value(), now); }

  void note_timeout(Seat seat) { ++timeouts_in_a_row_.at(seat.index); }
  void recall_timeouts(Seat seat, int count) { timeouts_in_a_row_.at(seat.index) = count; }
  void note_presence(Seat seat) { timeouts_in_a_row_.at(seat.index) = 0; }
  void forget_timeouts() { timeouts_in_a_row_ = {}; }
  int timeouts(Seat seat) const { return timeouts_in_a_row_.at(seat.index); }
  bool is_hurried(Seat seat) const { return hurries_the_idle_ && is_idle(seat); }
  bool is_idle(Seat seat) const { return timeouts_in_a_row_.at(seat.index) >= timeouts_until_idle; }

  /// An idle seat holds the others up only briefly, yet long enough for its player to act.
  std::optional<Time> deadline(Seat seat) const {
    if (limit_.count() == 0 || stopped_) return {};
    const Duration full = limit_;
    return started_ + (is_hurried(seat) ? std::min(full / 10, longest_idle_turn) : full);
  }

 private:
  static constexpr int timeouts_until_idle = 2;
  static constexpr Duration longest_idle_turn = std::chrono::seconds(2);

  std::chrono::seconds limit_;
  bool hurries_the_idle_;
  Time started_;
  std::optional<Time> stopped_;
  std::optional<std::int64_t> period_;
  std::array<int, max_seats> timeouts_in_a_row_{};
};

}  // namespace dicehall
