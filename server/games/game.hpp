#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "common/containers/registered.hpp"
#include "protocol/catalog.hpp"
#include "protocol/refusal.hpp"
#include "protocol/requests.hpp"
#include "server/games/dice.hpp"
#include "server/games/solution.hpp"
#include "server/games/statistics.hpp"

namespace dicehall {

class Game;
struct GameType;

/// What a game is made from.
struct GameSetup {
  const GameType& type;
  JsonValue given;  ///< The options that were asked for. They fit their schemas.
  std::size_t seats = 0;
  int version = 1;  ///< Of the rules. A table keeps the one that it began with.

  /// As given, or else its default.
  JsonValue option(std::string_view name) const;
};

/// A value that an argument, or an item of one that is a list, may take now.
struct Choice : message::Choice {
  template <class T>
  Choice(const T& allowed, std::string shown)
      : message::Choice{JsonValue::of(allowed), std::move(shown)} {}
};

/// How a game between strategies came out.
struct PlayedOut {
  /// What a seat's decisions took off its chance of winning.
  struct GivenAway {
    double chance = 0;
    std::int64_t decisions = 0;

    void add(double before, double after) {
      chance += std::max(0.0, before - after);
      ++decisions;
    }
  };

  std::vector<Seat> winners;
  std::array<GivenAway, 2> given_away;  ///< Where there is a Solution.
};

/// One game in progress: no clock, no socket, no chance but the dice passed in. Calls that change
/// it append their events to an open JSON array. Each may roll, in an event `rolled`, or
/// shake, or lift, and only once.
class Game {
 public:
  explicit Game(const GameSetup& setup);
  virtual ~Game() = default;

  // Every game says these, and `act` and `load` below.

  virtual bool over() const = 0;
  virtual std::vector<Seat> winners() const = 0;
  /// What the seat may do now. Empty when it must wait.
  virtual std::vector<std::string_view> actions(Seat seat) const = 0;
  /// What a house bot would do now, if anything. It is asked only for a seat that may act. A solved
  /// strategy may wait for the policy that solves `puzzle`.
  virtual std::optional<Action> choose(Seat seat, std::string_view strategy,
                                       const Policy* policy) const = 0;
  virtual void write_state(JsonWriter& json) const = 0;

  // These have defaults.

  /// As `choose`, in a game with `cups`. The seat's own is given, or nothing to the clock.
  virtual std::optional<Action> choose_by_cup(Seat seat, std::string_view strategy,
                                              std::span<const int> /*cup*/) const {
    return choose(seat, strategy, nullptr);
  }
  /// For the outcome, by seat.
  virtual std::vector<std::optional<int>> scores() const { return {}; }
  /// The seat's `moves` as JSON, or nothing. A game that lists them must refuse others in `act`.
  virtual std::string listed_moves(Seat) const { return ""; }
  /// Nothing if the argument may be whatever its schema allows.
  virtual std::optional<std::vector<Choice>> choices(Seat, std::string_view /*action*/,
                                                     std::string_view /*argument*/) const {
    return {};
  }

  /// Whether the game is held up by this seat, so that the clock runs against it.
  virtual bool awaits(Seat seat) const { return !actions(seat).empty(); }
  /// Changes whenever the clock should start again: by default, with each action.
  virtual std::int64_t clock_period() const { return actions_played_; }
  /// Acts for an awaited seat whose time is up, by default with the first strategy, and says what
  /// it did.
  virtual Action time_out(Seat seat, Dice& dice, JsonWriter& events);

  /// Only `drop_in` games hear of arrivals and departures. `sit` may throw a Refusal.
  virtual void sit(Seat, const std::string& /*player*/) {}
  virtual void stand(Seat, Dice&, JsonWriter& /*events*/) {}

  /// The option that must be given for the game ever to end, if it has not been.
  virtual std::optional<std::string_view> missing_for_an_end() const { return {}; }
  /// A short cut for the arena, without events or statistics: plays a new game with these options
  /// between two strategies. A game that is solvable is given its solution.
  virtual std::optional<PlayedOut> play_out(std::span<const std::string_view> /*strategies*/,
                                            const Solution*, Dice&) const {
    return {};
  }

  /// Whether perfect play can be worked out for this game. Only then is there a `puzzle`.
  virtual bool is_solvable() const { return false; }
  virtual Puzzle puzzle() const { return {}; }

  /// Fields for `joined` that let a client explain the game without knowing its rules.
  virtual void write_guide_fields(JsonWriter&) const {}
  /// Fields for `preview`, which show from the rules alone what the choice at hand would do. False
  /// if there is none to show.
  virtual bool write_preview(JsonWriter&) const { return false; }
  virtual void write_statistics(JsonWriter& json) const { statistics_.write(json); }
  /// Throws std::logic_error if the position is one that the rules cannot reach.
  virtual void check_invariants() const {}

  // These are the same for all.

  /// Throws a Refusal or a JsonError, having changed nothing, unless the action is among `actions`
  /// and its arguments fit their schemas and `choices`.
  void play(Seat seat, const Action& action, Dice& dice, JsonWriter& events);
  /// As `choose`, for any of the game's strategies.
  std::optional<Action> house_move(Seat seat, std::string_view strategy, const Policy* policy,
                                   std::span<const int> cup) const;
  /// What the seat may do, without its step or its deadline.
  message::Turn turn_of(Seat seat) const;
  /// As JSON, with the defaults filled in.
  const std::string& options() const { return options_; }
  /// Everything that play has changed. `restore` is called on a game with the same options.
  void save(JsonWriter& json) const;
  void restore(const JsonValue& saved);

 protected:
  /// For an action that `play` has checked. It may still throw a Refusal, before any change.
  virtual void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) = 0;
  /// Takes `state`, and what `save_fields` wrote, from `saved`.
  virtual void load(const JsonValue& saved) = 0;
  /// Whatever play changes that is not in the state.
  virtual void save_fields(JsonWriter&) const {}
  /// Why an action that is not among `actions` is refused.
  virtual Refusal refusal_of(Seat seat, const Action& action) const;

  static void invariant(bool holds, const char* statement,
                        std::source_location where = std::source_location::current());
  std::int64_t actions_played() const { return actions_played_; }

  Statistics statistics_;
  std::string options_;

 private:
  void check_arguments(Seat seat, const Action& action) const;

  const GameType* type_;
  std::int64_t actions_played_ = 0;
};

/// What a game registers under the name in its game.json.
struct GameCode {
  template <class Rules>
  static GameCode of() {
    return {[](const GameSetup& setup) -> std::unique_ptr<Game> {
      return std::make_unique<Rules>(setup);
    }};
  }

  std::unique_ptr<Game> (*make)(const GameSetup& setup);
  /// In place of GameType's.
  void (*fit_practice)(Practice& practice, std::size_t seats) = nullptr;
};

/// The text of a game that is written in Lua.
struct Script {
  std::string name;  ///< The game's.
  std::string source;
  std::string hash = to_hex(sha256(source));
};

/// A game's description with its code. Each lasts as long as the program.
struct GameType : GameDescription {
  GameType(const GameDescription& description, GameCode its_code);

  /// Throws a Refusal or a JsonError for bad options. Without a version, it has today's rules.
  std::unique_ptr<Game> create(const JsonValue& given, std::size_t seat_count,
                               std::optional<int> rules_version = {}) const;
  /// Mends scripted dice so that they are all faces of a die, or throws a Refusal.
  void fit_practice(Practice& practice, std::size_t seat_count) const;

  GameCode code;
  JsonValue options_schema;
  const Script* script = nullptr;
  std::string text = json.dump();
};

}  // namespace dicehall
