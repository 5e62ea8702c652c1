#pragma once

#include "protocol/seat.hpp"
#include "protocol/wire.hpp"

namespace dicehall {

struct ChatLine {
  /// Of a table's latest lines: how many are stored, and how many a newcomer or a report is given.
  static constexpr std::int64_t max_stored = 1000;
  static constexpr std::int64_t max_shown = 20;

  std::int64_t number = 0;  ///< From 1 at each table.
  std::string player;
  std::string name;
  OrNull<Seat> seat;
  std::string text;

  /// A deleted player's line keeps its number, so that no other is given the same.
  bool is_erased() const { return player.empty(); }
};
BOOST_DESCRIBE_STRUCT(ChatLine, (), (number, seat, player, name, text))

}  // namespace dicehall
