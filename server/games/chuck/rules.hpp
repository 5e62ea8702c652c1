#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/json/json_value.hpp"
#include "server/games/chuck/events.hpp"

namespace dicehall::chuck {

inline constexpr Credits starting_credits = 10;
inline constexpr Credits max_credits = 1'000'000'000;
/// How many different players a table without `top_up` keeps balances for.
inline constexpr std::size_t max_players_ever = 256;

struct Rules {
  bool top_up = true;
  std::optional<std::int64_t> rounds;
  /// From 2 on, a latecomer cannot win, a seat that sits a round out has no last result, and a
  /// result tells what it came to.
  int version = 1;
};

struct Outcome {
  Roll dice;
  Result result = Result::no_bets;
  std::optional<Credits> net;
  std::optional<std::vector<std::string>> winning_bets;
};

/// What is kept for a player who may return.
struct Departed {
  Credits credits = 0;
  std::int64_t rounds_seated = 0;
  std::optional<JsonValue> statistics;
};

struct Gambler {
  std::string player;
  Credits credits = starting_credits;
  std::set<Bet> bets;
  bool ready = false;
  bool sitting_out = false;
  std::optional<Outcome> last;
  std::int64_t rounds_seated = 0;
  bool too_late = false;  ///< To be seated for half of the rounds, and so to win.

  Credits stake() const { return static_cast<Credits>(bets.size()); }
  bool holds_up_the_roll() const { return !ready && !sitting_out; }
};

struct State {
  std::vector<std::optional<Gambler>> seats;
  std::int64_t rounds_played = 0;
  std::optional<Roll> dice;
  std::vector<Seat> winners;  ///< Empty until the last round is played.
  std::map<std::string, Departed> departed;

  Gambler& at(Seat seat) { return seats.at(seat.index).value(); }
  const Gambler& at(Seat seat) const { return seats.at(seat.index).value(); }
  bool anyone_ready() const;
  bool dice_are_due() const;
};

/// Throws a Refusal if the table can remember no more players. Gives back the `statistics` that
/// the player stood up with, if their balance was kept.
std::optional<JsonValue> sit(const Rules& rules, State& state, Seat seat,
                             const std::string& player);
void stand(const Rules& rules, State& state, Seat seat, const JsonValue& statistics);

// What a seat that is not ready can do. One that changes nothing has no event.
void set_bet(State& state, Seat seat, Bet bet, bool placed, Events& events);
void clear_bets(State& state, Seat seat, Events& events);
void add_credits(State& state, Seat seat, Credits amount, Events& events);
void reset(State& state, Seat seat, Events& events);
void sit_out(State& state, Seat seat, Events& events);
/// The seat must be able to pay for its bets.
void get_ready(State& state, Seat seat, Events& events);

/// Settles every ready seat. Call it when the dice are due.
void play_round(const Rules& rules, State& state, const Roll& roll, Events& events);

}  // namespace dicehall::chuck
