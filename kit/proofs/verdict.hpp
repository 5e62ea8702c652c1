#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "protocol/seat.hpp"

namespace dicehall {

/// What the check of one update found. docs/fair-dice.md gives the rule.
struct Verdict {
  enum class Mark : std::uint8_t {
    none,       ///< No proof was due, as without a roll, or for a practice roll.
    committed,  ///< The dice follow from the committed secret and the announced shares.
    verified,   ///< Also, nobody could still choose after the viewer had sent a share.
    failed,
  };

  /// Why a player cannot rule out that a roll was chosen.
  enum class Doubt : std::uint8_t {
    none,
    no_share,    ///< These two are those of the first rounds.
    first_roll,  ///< Another seat's, which can have no seal to open.
    no_player,
    unseen,
    share_early,
    share_missed,
    unopened,
    stray_share,
    rolled_twice,
    unrolled,
    timed_out,
    came_or_left,
    new_chain,
    no_chain,
    after_failure,
  };

  using Names = std::function<std::string(Seat)>;
  struct Reason {
    Doubt doubt = Doubt::none;
    Seat about;  ///< The seat that gives rise to it.

    bool is_of_first_rounds() const {
      return doubt == Doubt::no_share || doubt == Doubt::first_roll;
    }
    /// Such as "the clock rolled for Ada".
    std::string text(const Names& name_of) const;
  };

  Mark mark = Mark::none;
  std::string problem;  ///< Why it failed.
  /// That of the viewer's seat or, for a spectator, of any player. Unless this client sent that
  /// seat's share, it goes by the order of the updates.
  Reason reason;

  bool is_proved() const { return mark == Mark::committed || mark == Mark::verified; }
  /// Says what was proved of a roll, or why no more was.
  std::string explain(const Names& name_of) const;
};

}  // namespace dicehall
