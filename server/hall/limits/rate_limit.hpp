#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_map>

#include "protocol/refusal.hpp"
#include "server/store/types.hpp"

namespace dicehall {

/// `count` in each `period`, and up to `burst` at once. A count of zero is no limit.
struct Rate {
  std::size_t count = 0;
  Duration period{};
  std::size_t burst = count;
  const char* what = "";
};

/// Keeps to a Rate. It starts empty.
class LeakyBucket {
 public:
  /// Throws a `rate_limited` Refusal if one more would be too many.
  void require(const Rate& rate, Time now) {
    if (!is_used_up(rate, now)) return;
    const double excess = used_ + 1 - static_cast<double>(rate.burst);
    throw Refusal(ErrorCode::rate_limited, std::string("too many ") + rate.what + "; slow down",
                  Duration(std::llround(std::ceil(excess / per_millisecond(rate)))));
  }

  void spend(const Rate& rate, Time now) {
    require(rate, now);
    if (rate.count != 0) used_ += 1;
  }

  bool is_used_up(const Rate& rate, Time now) {
    if (rate.count == 0) return false;
    drain(rate, now);
    return used_ + 1 > static_cast<double>(rate.burst);
  }

  void use_up(const Rate& rate, Time now) {
    checked_ = now;
    used_ = static_cast<double>(rate.burst);
  }

  bool is_unused(const Rate& rate, Time now) {
    drain(rate, now);
    return used_ == 0;
  }

 private:
  static double per_millisecond(const Rate& rate) {
    return static_cast<double>(rate.count) / static_cast<double>(rate.period.count());
  }

  void drain(const Rate& rate, Time now) {
    const auto elapsed = static_cast<double>(std::max(now - checked_, Duration{}).count());
    used_ = std::max(0.0, used_ - elapsed * per_millisecond(rate));
    checked_ = now;
  }

  double used_ = 0;
  Time checked_;
};

/// One rate, kept separately for each address, or each player.
class KeyedLimit {
 public:
  explicit KeyedLimit(const Rate& rate) : rate_(rate) {}

  void require(const std::string& key, Time now) {
    if (const auto known = used_.find(key); known != used_.end()) {
      known->second.require(rate_, now);
    }
  }

  void spend(const std::string& key, Time now) {
    if (rate_.count != 0) used_[key].spend(rate_, now);
  }

  bool is_used_up(const std::string& key, Time now) {
    const auto known = used_.find(key);
    return known != used_.end() && known->second.is_used_up(rate_, now);
  }

  void use_up(const std::string& key, Time now) { used_[key].use_up(rate_, now); }

  void forget_idle_keys(Time now) {
    for (auto entry = used_.begin(); entry != used_.end();) {
      entry = entry->second.is_unused(rate_, now) ? used_.erase(entry) : std::next(entry);
    }
  }

 private:
  Rate rate_;
  std::unordered_map<std::string, LeakyBucket> used_;
};

}  // namespace dicehall
