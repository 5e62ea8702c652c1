#pragma once

#include <span>

#include "kit/proofs/proof.hpp"
#include "protocol/seat.hpp"

namespace dicehall {

/// Where a game gets its chance from. It keeps what is under the cups, so no game can tell of that
/// too soon. A call that the cups do not allow throws std::logic_error.
class Dice {
 public:
  virtual ~Dice() = default;

  /// Dice that all seats share are thrown in the name of seat 0.
  std::vector<int> roll(Seat thrower, std::size_t count, int sides = die_faces);
  /// Hides so many six-sided dice under each seat's cup. Both tell their own event.
  void shake(const std::vector<int>& counts, JsonWriter& events);
  Cups lift(JsonWriter& events);

 protected:
  virtual std::vector<int> fall(Seat thrower, std::size_t count, int sides) = 0;
  /// By default, each seat's dice fall in turn.
  virtual Cups deal(const std::vector<int>& counts);
  virtual void note_lift() {}

  // These are empty unless the cups are down.

  std::vector<int> counts() const;
  std::span<const int> cup_of(Seat seat) const;

  Cups cups_;

 private:
  friend class Game;
  bool may_shake_ = false;  ///< A table is ready for that only if the game's description says so.
};

}  // namespace dicehall
