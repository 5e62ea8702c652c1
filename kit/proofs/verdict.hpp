#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "protocol/seat.hpp"

namespace dicehall {

/// What the check of one update found. docs/fair-dice.md gives the rule.
struct Verdict {
  enum class Mark : std::uint8_t {
    none,       ///< No roll, or a practice roll.
    committed,  ///< The dice follow from the committed secret and the announced shares.
    verified,   ///< Also, nobody could still choose after the viewer had sent a share.
    failed,
  };

  /// Why a player cannot rule out that a roll was steered.
  enum class Doubt : std::uint8_t {
    none,
    no_share,
    share_missed,  ///< The latest that the viewer sent is not in the roll.
    share_early,   ///< The server had the viewer's share before it committed.
    unseen,        ///< A share was sent before the checker came.
    // The rest are about another seat, which spoke after the player.
    unsealed,
    sealed_late,
    unopened,
    timed_out,
    came_or_left,
  };

  struct Player {
    Seat seat;
    Doubt doubt = Doubt::none;
    Seat about;  ///< The seat that gives rise to the doubt.
  };

  using Names = std::function<std::string(Seat)>;

  Mark mark = Mark::none;
  std::string problem;  ///< Why it failed.
  /// For a roll whose proof holds: all who sit at the table, but for the house. The viewer is
  /// judged by when it sent its share, and the others by the order of the updates.
  std::vector<Player> players;
  std::vector<Seat> unopened;  ///< Those who let a seal pass in this update.

  bool is_proved() const { return mark == Mark::committed || mark == Mark::verified; }
  /// Whether no player has a doubt.
  bool is_unsteered() const;
  /// Says what was proved of a roll, or why no more was.
  std::string explain(std::optional<Seat> viewer, const Names& name_of) const;
};

}  // namespace dicehall
