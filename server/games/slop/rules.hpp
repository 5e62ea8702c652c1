#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/games/slop/board.hpp"
#include "server/games/slop/events.hpp"

namespace dicehall::slop {

inline constexpr int max_dice = 10;
inline constexpr int max_turns = 10'000;

enum class Finish : std::uint8_t { reach, exact };

/// What is settled before a game starts. docs/rules.md explains each.
struct Rules {
  std::size_t seats = 2;
  int dice = 1;
  Board board = Board::standard();
  bool shield = true;
  bool knockback = true;
  bool toggle = true;
  Finish finish = Finish::reach;

  Seat after(Seat seat) const { return {(seat.index + 1) % seats}; }
};

enum class Phase : std::uint8_t { roll, decide, over };
enum class Decision : std::uint8_t { keep, toggle };

struct State {
  Phase phase = Phase::roll;
  Seat turn;
  std::array<Square, max_seats> positions{};
  bool reversed = false;
  std::optional<Seat> winner;
  int turns_played = 0;

  Square position(Seat seat) const { return positions[seat.index]; }
};

/// Plays the roll of the seat whose turn it is. The phase must be `roll`.
void roll(const Rules& rules, State& state, std::vector<int> dice, Events& events);

/// Ends the turn. The phase must be `decide`.
void decide(const Rules& rules, State& state, Decision decision, Events& events);

}  // namespace dicehall::slop
