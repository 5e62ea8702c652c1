#pragma once

#include <bit>
#include <cstdint>

#include "kit/proofs/proof.hpp"

namespace dicehall {

/// The generator that `java.util.Random` specifies: a 48-bit linear congruence.
class JavaRandom {
 public:
  explicit JavaRandom(std::int64_t seed)
      : state_((static_cast<std::uint64_t>(seed) ^ multiplier) & mask) {}

  /// `nextInt(sides) + 1`
  int next_die(unsigned sides = die_faces) {
    // Draws from the last, incomplete run are rejected, as Java does.
    const std::uint64_t usable = (1ULL << 31U) / sides * sides;
    std::uint64_t draw = 0;
    do {
      state_ = (state_ * multiplier + increment) & mask;
      draw = state_ >> 17U;
    } while (draw >= usable);
    return static_cast<int>(std::has_single_bit(sides) ? draw * sides >> 31U : draw % sides) + 1;
  }

  /// The seed of a generator that continues from here.
  std::int64_t seed() const { return static_cast<std::int64_t>(state_ ^ multiplier); }

 private:
  static constexpr std::uint64_t multiplier = 0x5DEECE66D;
  static constexpr std::uint64_t increment = 11;
  static constexpr std::uint64_t mask = (1ULL << 48U) - 1;

  std::uint64_t state_;
};

}  // namespace dicehall
