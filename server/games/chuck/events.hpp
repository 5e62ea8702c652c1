#pragma once

#include <variant>
#include <vector>

#include "common/json/json_writer.hpp"
#include "server/games/chuck/bets.hpp"

namespace dicehall::chuck {

using Credits = std::int64_t;

enum class Result : std::uint8_t { won, lost, no_bets };
inline constexpr std::array<std::string_view, 3> result_names{"won", "lost", "no_bets"};

inline std::string_view name_of(Result result) {
  return result_names.at(static_cast<std::size_t>(result));
}

/// Something that a seat did, or that befell it, with no more to tell than its `type`.
struct Noted {
  std::string_view type;
  Seat seat;
};

struct BetChanged {
  Seat seat;
  Bet bet = Bet::ones;
  bool placed = false;
};

struct CreditsAdded {
  Seat seat;
  Credits amount = 0;
};

struct Rolled {
  Roll dice;
};

struct Settled {
  Seat seat;
  Credits staked = 0;
  Credits paid = 0;
  Result result = Result::no_bets;
  std::optional<std::vector<std::string>> winning_bets;  ///< From version 2 on.
};

using Event = std::variant<Noted, BetChanged, CreditsAdded, Rolled, Settled>;
using Events = std::vector<Event>;

void write_event(JsonWriter& json, const Event& event);

}  // namespace dicehall::chuck
