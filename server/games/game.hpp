#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/action.hpp"
#include "protocol/requests.hpp"
#include "server/games/solution.hpp"

namespace dicehall {

/// Where a game gets its chance from.
class Dice {
 public:
  virtual ~Dice() = default;
  /// Dice that all seats share are thrown in the name of seat 0.
  virtual std::vector<int> roll(Seat thrower, std::size_t count) = 0;
};

/// One game in progress, as the hall sees it: no clock, no socket, no chance but the dice passed
/// in. Calls that change it append their events to an open JSON array, and roll at most once.
class Game {
 public:
  virtual ~Game() = default;

  virtual bool over() const = 0;
  virtual std::vector<Seat> winners() const = 0;
  /// What the seat may do now. Empty when it must wait.
  virtual std::vector<std::string_view> actions(Seat seat) const = 0;
  /// Throws a Refusal, having changed nothing, unless the action is among `actions(seat)`.
  virtual void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) = 0;
  /// What a house bot would do now, if anything. One of the `solved_strategies` may wait for the
  /// policy that solves `puzzle`.
  virtual std::optional<Action> choose(Seat seat, std::string_view strategy,
                                       const Policy* policy) const = 0;
  /// Whether perfect play can be worked out for this game. Only then is there a `puzzle`.
  virtual bool is_solvable() const { return false; }
  virtual Puzzle puzzle() const { return {}; }

  /// Whether the game is held up by this seat, so that the clock runs against it.
  virtual bool awaits(Seat seat) const = 0;
  /// Changes whenever the clock should start again.
  virtual std::int64_t clock_period() const = 0;
  /// Acts for an awaited seat whose time is up, and says what it did.
  virtual Action time_out(Seat seat, Dice& dice, JsonWriter& events) = 0;

  /// Only `drop_in` games hear of arrivals and departures. `sit` may throw a Refusal.
  virtual void sit(Seat, const std::string& /*player*/) {}
  virtual void stand(Seat, Dice&, JsonWriter& /*events*/) {}

  /// The options with the defaults filled in, in the form that `GameType::create` reads.
  virtual void write_options(JsonWriter& json) const = 0;
  /// Fields for `joined` that let a client explain the game without knowing its rules.
  virtual void write_guide_fields(JsonWriter&) const {}
  virtual void write_state(JsonWriter& json) const = 0;
  virtual void write_statistics(JsonWriter& json) const = 0;

  /// Everything that play has changed. `restore` is called on a new game with the same options.
  virtual void save(JsonWriter& json) const = 0;
  virtual void restore(const JsonValue& saved) = 0;

  /// Throws std::logic_error if the position is one that the rules cannot reach.
  virtual void check_invariants() const = 0;
};

struct GameType {
  std::string_view name;
  std::size_t min_seats;
  std::size_t default_seats;
  /// Starts at once, and players come and go. Otherwise it starts when full, and the house takes
  /// over from a player who leaves.
  bool drop_in;
  /// The first is the one that takes a seat over.
  std::vector<std::string_view> strategies;
  /// Those of them that play from a Solution, and so only with two seats.
  std::vector<std::string_view> solved_strategies;
  /// A sample of every kind of action, with arguments, for random play.
  std::vector<Action> sample_actions;

  /// Throws a Refusal for bad options.
  std::unique_ptr<Game> (*create)(const JsonValue& options, std::size_t seats);
  /// Mends scripted dice so that they are all faces of a die, or throws a Refusal.
  void (*fit_practice)(Practice& practice, std::size_t seats);
};

}  // namespace dicehall
