#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "kit/proofs/proof.hpp"
#include "server/games/game.hpp"

namespace dicehall {

inline bool is_face(std::int64_t value) {
  return value >= 1 && value <= die_faces;
}

/// How often each pair of faces came up together, to test that neither foretells the other.
class PairCounts {
 public:
  void add(std::int64_t first, std::int64_t second);
  /// The chance that independent dice would look at least this dependent.
  double p_value() const;

 private:
  std::array<std::array<std::int64_t, die_faces>, die_faces> counts_{};
};

/// Gathers rolls and judges them. docs/dice-test.md explains each line of the report.
class DiceTest {
 public:
  static constexpr std::int64_t min_rolls = 1000;

  /// The next roll of the die under test. It need not be one of the six faces.
  void add_roll(std::int64_t value);
  /// So many rolls of one value, in an order that nobody knows.
  void add_tally(std::int64_t value, std::int64_t count);
  void add_thrown_together(int first, int second);
  void add_separate_sources(int first, int second);

  std::int64_t rolls() const { return rolls_; }

  struct Report {
    std::string text;
    bool passed = false;
  };

  Report report() const;

 private:
  /// How far apart the rolls are that get compared, at most: the longest cycle found for certain.
  static constexpr std::size_t max_lag = 256;

  std::string classic_report() const;
  std::int64_t valid_rolls() const;
  double uniformity_p_value() const;
  double repetition_p_value() const;

  std::int64_t rolls_ = 0;
  bool has_order_ = true;
  std::array<std::int64_t, die_faces> counts_{};
  std::array<std::uint8_t, max_lag> recent_{};   ///< The latest rolls, newest first.
  std::array<std::int64_t, max_lag> repeats_{};  ///< Rolls equal to the one 1, 2, ... before.
  PairCounts successive_;
  std::optional<PairCounts> thrown_together_;
  std::optional<PairCounts> separate_sources_;
};

/// Rolls dice from `make_dice` for all the tests. `progress` hears how many rolls are done.
DiceTest test_dice(const std::function<std::unique_ptr<Dice>()>& make_dice, std::int64_t rolls,
                   const std::function<void(std::int64_t)>& progress);

}  // namespace dicehall
