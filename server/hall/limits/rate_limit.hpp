#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "protocol/refusal.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// `count` in each `period`, and up to `burst` at once. A count of zero is no limit.
struct Rate {
  std::size_t count = 0;
  Duration period{};
  const char* what = "";
  std::size_t burst = count;

  std::chrono::nanoseconds time_for(std::size_t uses) const {
    if (count == 0) return {};
    return std::chrono::nanoseconds(period) / count * uses;
  }
};

/// Keeps to a Rate. It starts empty.
struct LeakyBucket {
  Duration wait(const Rate& rate, Time now) const {
    return std::chrono::ceil<Duration>(empty_at - now - rate.time_for(rate.burst - 1));
  }
  bool is_used_up(const Rate& rate, Time now) const { return wait(rate, now) > Duration{}; }
  /// Throws a `rate_limited` Refusal if one more would be too many.
  void require(const Rate& rate, Time now) const {
    if (!is_used_up(rate, now)) return;
    throw Refusal(ErrorCode::rate_limited, std::string("too many ") + rate.what + "; slow down",
                  wait(rate, now));
  }
  void spend(const Rate& rate, Time now) {
    require(rate, now);
    empty_at = std::max<decltype(empty_at)>(empty_at, now) + rate.time_for(1);
  }

  std::chrono::sys_time<std::chrono::nanoseconds> empty_at;
};

/// One rate, kept separately for each address, or each player.
struct KeyedLimit {
  void require(const std::string& key) { used[key].require(rate, now); }
  void spend(const std::string& key) { used[key].spend(rate, now); }
  bool is_used_up(const std::string& key) { return used[key].is_used_up(rate, now); }
  void use_up(const std::string& key) { used[key] = {now + rate.time_for(rate.burst)}; }

  const Time& now;
  Rate rate;
  std::unordered_map<std::string, LeakyBucket> used;
};

}  // namespace dicehall
