#pragma once

#include "protocol/action.hpp"
#include "protocol/seat.hpp"
#include "protocol/share.hpp"
#include "protocol/table_id.hpp"
#include "protocol/wire.hpp"

// What the messages about a table are made of. See fields.hpp.

namespace dicehall {

inline constexpr std::int64_t max_turn_seconds = 7L * 24 * 60 * 60;
/// From this length on, a clock is for players who are not there together.
inline constexpr std::int64_t long_turn_seconds = 3600;
using TurnSeconds = Between<0, max_turn_seconds>;
using SeatCount = Between<1, max_seats>;
/// Of a die.
using Sides = Between<2, 100>;
template <class T>
using BySeat = AtMost<max_seats, T>;

BOOST_DEFINE_FIXED_ENUM_CLASS(Status, std::uint8_t, open, playing, over)

BOOST_DEFINE_FIXED_ENUM_CLASS(PairingSystem, std::uint8_t, round_robin, swiss)

/// `finished` is by the game's own rules, and a `walkover` is a tournament's game that someone
/// declined or did not come to. With the last five, the server closed the table: `fault` is an
/// error in the game's code.
BOOST_DEFINE_FIXED_ENUM_CLASS(Ending, std::uint8_t, finished, forfeited, timed_out, walkover,
                              abandoned, too_long, cancelled, operator_, fault)

namespace message {

/// A player or a house bot, under the name that it came with.
struct Person {
  PlayerId player;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(Person, (), (player, name))

struct Occupant : Person {
  bool bot = false;                     ///< True for any program.
  std::optional<std::string> strategy;  ///< Only a house bot has one.

  bool is_house() const { return strategy.has_value(); }
};
BOOST_DESCRIBE_STRUCT(Occupant, (Person), (bot, strategy))

/// One whose seat the house has taken over.
struct Leaver : Person {
  Seat seat;
  Count step = 0;  ///< The seat's steps below this were theirs.
};
BOOST_DESCRIBE_STRUCT(Leaver, (Person), (seat, step))

/// The tournament that a table is a game of.
struct Fixture {
  TableId tournament;
  std::string name;  ///< The tournament's.
  Count round = 0;
  TurnSeconds wait_seconds;  ///< The time to come; 0 is no limit.
  BySeat<Person> players;    ///< One for each seat, whether or not they have come.
  /// A `round_robin` plays its rounds in no order, so they are not worth showing.
  std::optional<PairingSystem> system;
};
BOOST_DESCRIBE_STRUCT(Fixture, (), (tournament, name, round, wait_seconds, players, system))

/// What a player has won in an evening. The house has one for all its bots.
struct Tally : Person {
  Count wins = 0;
  Count games = 0;
};
BOOST_DESCRIBE_STRUCT(Tally, (Person), (wins, games))

inline constexpr std::size_t max_tallies = 32;

/// The tables that have followed one another by `rematch`.
struct Evening {
  TableId first;
  Count tables = 0;                ///< So far, with this one.
  Flag picked;                     ///< The host has picked this game, so all go on to it unasked.
  std::optional<PlayerId> deputy;  ///< Hosts for as long as the creator has no seat.
  Count games = 0;                 ///< How many have been decided, this one too once it is.
  AtMost<max_tallies, Tally> scores;  ///< After those games, the best first.
};
BOOST_DESCRIBE_STRUCT(Evening, (), (first, tables, picked, deputy, games, scores))

/// How a table ended.
struct Outcome {
  BySeat<Seat> winners;  ///< There may be none, or several.
  Ending reason{};
  /// Of a game that has them, and was played out. Null is a free seat.
  IfAny<BySeat<std::optional<int>>> scores;
  Flag unplayed;  ///< The server closed it before it began.

  /// False for a table that the server closed.
  bool is_decided() const { return reason <= Ending::walkover; }
  /// Whether neither player came to a tournament's game, or both let it stand still.
  bool is_lost_by_all() const {
    return winners.empty() && (reason == Ending::walkover || reason == Ending::timed_out);
  }
};
BOOST_DESCRIBE_STRUCT(Outcome, (), (winners, reason, scores, unplayed))

struct Choice {
  JsonValue value;
  std::optional<std::string> label;
};
BOOST_DESCRIBE_STRUCT(Choice, (), (value, label))

/// The values that an argument, or each item of a list, may take now.
struct Choices {
  std::string action;
  std::string argument;
  std::vector<Choice> values;
};
BOOST_DESCRIBE_STRUCT(Choices, (), (action, argument, values))

/// The legal moves of one action, in columns: the first move has the first item of each list.
struct Moves {
  std::string action;
  IfAny<Members> arguments;                       ///< A list for each.
  IfAny<std::vector<std::optional<int>>> points;  ///< What each move is worth.
};
BOOST_DESCRIBE_STRUCT(Moves, (), (action, arguments, points))

struct WholeMove {
  Action action;
  std::optional<int> points;
};

/// Takes the columns apart. Throws a JsonError if they differ in length.
std::vector<WholeMove> whole_moves(const Moves& listed);

/// A seat that may act.
struct Turn {
  Seat seat;
  Count step = 0;                    ///< To be sent with its next action.
  std::vector<std::string> actions;  ///< Those that are legal now.
  IfAny<std::vector<Choices>> choices;
  std::optional<Written<std::vector<Moves>>> moves;  ///< An action that is here has no others.
  std::optional<UnixMs> deadline;  ///< Count down from `at`, and not by the device's clock.

  bool allows(std::string_view action) const { return std::ranges::count(actions, action) != 0; }
  /// Nothing, if the argument is not in `choices`.
  std::optional<std::vector<JsonValue>> choices_of(std::string_view action,
                                                   std::string_view argument) const;
  /// None, if the action is not in `moves`.
  std::vector<WholeMove> moves_of(std::string_view action) const;
};
BOOST_DESCRIBE_STRUCT(Turn, (), (seat, step, actions, choices, moves, deadline))

/// A seat that has let the clock run out.
struct Absence {
  Seat seat;
  Count timeouts = 0;             ///< In a row.
  bool idle = false;              ///< Whether the clock now gives it less time.
  std::optional<Count> loses_at;  ///< So many timeouts in a row lose the game.
};
BOOST_DESCRIBE_STRUCT(Absence, (), (seat, timeouts, idle, loses_at))

/// The action that an update follows from, with its arguments.
struct Cause {
  Seat seat;
  Action action;
  Count step = 0;
  std::optional<Integer> id;  ///< That of the `act`.
  std::optional<Entropy> entropy;
  std::optional<Seal> seal;
  Flag timeout;  ///< The clock acted for the seat.
};
BOOST_DESCRIBE_STRUCT(Cause, (), (seat, action, step, id, entropy, seal, timeout))

/// What decided a roll.
struct Proof {
  std::string secret;
  BySeat<std::string> entropy;      ///< Empty for a seat that sent none.
  std::optional<std::string> link;  ///< Of the server's chain, if the table has one.
};
BOOST_DESCRIBE_STRUCT(Proof, (), (secret, entropy, link))

/// The faces under one cup.
using Faces = std::vector<Between<1, 6>>;

/// A roll that lies under cups.
struct HiddenRoll {
  BySeat<Between<0, 100>> counts;  ///< How many dice each seat has.
  /// With `entropy`, what it was thrown with. Practice dice have neither.
  std::optional<std::string> commit;
  IfAny<BySeat<std::string>> entropy;
};
BOOST_DESCRIBE_STRUCT(HiddenRoll, (), (counts, commit, entropy))

struct RatingChange {
  Seat seat;
  std::optional<int> before;  ///< The oldest games have none.
  int after = 0;
};
BOOST_DESCRIBE_STRUCT(RatingChange, (), (seat, before, after))

struct TableSummary {
  TableId table;
  std::string game;
  Status status{};
  BySeat<std::optional<Occupant>> seats;  ///< Null is a free seat.
  TurnSeconds turn_seconds;               ///< The clock; 0 is none.
  /// Whom each seat is kept for, until a competition or a rematch starts.
  IfAny<BySeat<std::optional<PlayerId>>> reserved;
};
BOOST_DESCRIBE_STRUCT(TableSummary, (), (table, game, status, seats, turn_seconds, reserved))

struct TableSettings : TableSummary {
  Written<JsonValue> options;  ///< The game's, with the defaults filled in.
  bool private_ = false;
  bool practice = false;
  bool rated = false;
  std::optional<TableId> rematch_of;
  std::optional<Evening> evening;  ///< From its second table on.
  std::optional<Fixture> fixture;
  IfAny<std::vector<Sides>> sides;  ///< Those that its dice can have, unless that is always six.
};
BOOST_DESCRIBE_STRUCT(TableSettings, (TableSummary),
                      (options, private_, practice, rated, rematch_of, evening, fixture, sides))

/// What `joined` and `update` both have.
struct Position {
  Seq seq = 0;  ///< The number of updates so far. No number is skipped.
  std::optional<Outcome> outcome;
  Written<JsonValue> state;  ///< In the game's own form.
  BySeat<Turn> waiting;
  IfAny<BySeat<Absence>> absent;
  std::optional<std::string> commit;  ///< Binds the server to its secret for the next roll.
  Flag paused;                        ///< Then nobody is in `waiting`.
};
BOOST_DESCRIBE_STRUCT(Position, (), (seq, outcome, state, waiting, absent, commit, paused))

/// The fields that a game adds to a message, which its description declares.
struct GameFields {
  JsonValue message;  ///< A reader gets the whole message.
  std::string text;   ///< A writer gives the members, as JSON text.

  static GameFields read_among(const JsonValue& object, std::span<const std::string_view>) {
    return {object};
  }
  void write_fields(JsonWriter& json) const {
    if (!text.empty()) json.raw(text);
  }
};

}  // namespace message
}  // namespace dicehall
