#pragma once

#include <vector>

#include "protocol/practice.hpp"
#include "server/dice/java_random.hpp"
#include "server/games/dice.hpp"

namespace dicehall {

/// Dice known in advance: each seat's script, then Java's generator.
class PracticeDice final : public Dice {
 public:
  explicit PracticeDice(const Practice& practice);

  using Dice::counts;
  using Dice::cup_of;

  /// `restore` is called on dice made from the same Practice.
  void save(JsonWriter& json) const;
  void restore(const JsonValue& saved);

 private:
  std::vector<int> fall(Seat thrower, std::size_t count, int sides) override;

  std::vector<std::vector<int>> scripts_;
  std::vector<int> used_;  ///< How much of each script has been rolled.
  JavaRandom random_;
};

/// A seed for practice dice that were given none.
std::int64_t seed_from(const Bytes32& random);

}  // namespace dicehall
