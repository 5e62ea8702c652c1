#pragma once

#include <variant>
#include <vector>

#include "common/json/json_writer.hpp"
#include "protocol/seat.hpp"
#include "server/games/slop/board.hpp"

namespace dicehall::slop {

struct Rolled {
  Seat seat;
  std::vector<int> dice;
  int total = 0;
};

struct Moved {
  Seat seat;
  Square from;
  Square to;
};

struct Overshot {
  Seat seat;
};

struct KnockedBack {
  Seat seat;
  Seat by;
  Square from;
  Square to;
};

struct Shielded {
  Seat seat;
  Square at;
};

struct Traversed {
  Seat seat;
  Path path;
};

struct Decided {
  Seat seat;
  bool toggled = false;
  bool reversed = false;
};

struct Won {
  Seat seat;
};

struct Drawn {
  int turns = 0;
};

using Event =
    std::variant<Rolled, Moved, Overshot, KnockedBack, Shielded, Traversed, Decided, Won, Drawn>;
using Events = std::vector<Event>;

void write_event(JsonWriter& json, const Event& event);

}  // namespace dicehall::slop
