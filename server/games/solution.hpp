#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "common/json/json_value.hpp"

namespace dicehall {

/// As much of a Solution as it takes to play by it. It is small enough for each table to hold.
struct Policy {
  virtual ~Policy() = default;
};

/// Perfect play for two seats under one set of options. It never changes, so threads can share it.
class Solution {
 public:
  /// Each seat's chance of winning. What is left over is the chance that nobody ever does.
  using Chances = std::array<double, 2>;

  virtual ~Solution() = default;
  /// `state` is that of an update.
  virtual Chances chances(const JsonValue& state) const = 0;
  virtual Chances opening_chances() const = 0;
  /// False if the solver had to stop before the figures settled.
  virtual bool is_exact() const = 0;
  virtual std::shared_ptr<const Policy> policy() const = 0;
};

/// The work of finding a Solution, which is too slow for the game thread.
struct Puzzle {
  std::string key;  ///< The same for all games that have the same solution.
  std::function<std::shared_ptr<const Solution>(const std::atomic<bool>& cancelled)> solve;
  bool is_standard = false;  ///< One of a few that many tables share.
};

}  // namespace dicehall
