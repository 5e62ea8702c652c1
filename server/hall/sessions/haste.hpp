#pragma once

#include <algorithm>
#include <bitset>

#include "server/store/types.hpp"

namespace dicehall {

/// Tells a connection that asks the same again and again without a pause, as no person does.
class Haste {
 public:
  /// Says whether this request is such a one.
  bool note_request(std::size_t type, Time now) {
    // A program that is behind with its reading may seem to pause, but not for as long as it waits.
    const Duration pause = std::max(Duration(15), is_in_haste_ ? served_ - asked_ : Duration());
    if (now - served_ >= pause) types_since_pause_.reset();
    is_in_haste_ = types_since_pause_.test(type);
    types_since_pause_.set(type);
    asked_ = now;
    return is_in_haste_;
  }

  void note_served(Time now) { served_ = now; }

 private:
  Time asked_;
  Time served_;
  std::bitset<64> types_since_pause_;
  bool is_in_haste_ = false;
};

}  // namespace dicehall
