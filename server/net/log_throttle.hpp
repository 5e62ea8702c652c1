#pragma once

#include <chrono>

namespace dicehall {

/// Keeps a warning that outsiders can cause from flooding the log.
class LogThrottle {
 public:
  bool is_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return false;
    next_ = now + std::chrono::seconds(10);
    return true;
  }

 private:
  std::chrono::steady_clock::time_point next_;
};

}  // namespace dicehall
