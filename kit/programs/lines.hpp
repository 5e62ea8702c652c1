#pragma once

#include <deque>
#include <optional>
#include <string>

#include "protocol/catalog.hpp"
#include "protocol/table_parts.hpp"

// What a program is told, as docs/bots.md describes.

namespace dicehall {

/// The events that a seat has not been told of.
class UntoldEvents {
 public:
  static constexpr std::size_t max_moves = 1000;

  /// Those of one move, as JSON with commas between them.
  void add(std::string events);
  /// As a JSON array.
  std::string take();

 private:
  std::deque<std::string> moves_;
};

/// A game as one seat sees it.
struct Sight {
  const GameDescription& game;
  std::string table;    ///< Tells this game from the others.
  std::string options;  ///< As JSON, as are the next two.
  std::string state;
  std::string events;
  Seat seat;
};

/// The seat's only move, if it has no real choice. A program is not asked for that.
std::optional<Action> forced_action(const GameDescription& game, const message::Turn& turn);

/// `cup` is the seat's own, while the cups are down.
std::string decide_line(const Sight& sight, const message::Turn& turn,
                        const std::optional<std::vector<int>>& cup = {});
std::string end_line(const Sight& sight, const message::Outcome& outcome);

/// That of a game which ends with a fault of the program in that seat.
message::Outcome forfeit_by(Seat loser, std::size_t seats);

}  // namespace dicehall
