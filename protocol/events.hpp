#pragma once

#include "protocol/tournament_parts.hpp"

// The events that are not a game's own, declared once. See fields.hpp. table_events.json has their
// sentences.

namespace dicehall {

BOOST_DEFINE_FIXED_ENUM_CLASS(Lapse, std::uint8_t, absent, declined, stalled)

namespace event {

struct AtSeat {
  Seat seat;
};
BOOST_DESCRIBE_STRUCT(AtSeat, (), (seat))

/// Someone sat down.
struct Seated : AtSeat, message::Occupant {
  static constexpr std::string_view type = "seated";
  std::optional<Between<0, INT32_MAX>> step;  ///< The seat's count of steps jumps to this.
  Flag reseated;                              ///< `start` moved them here.
};
BOOST_DESCRIBE_STRUCT(Seated, (AtSeat, message::Occupant), (step, reseated))

/// The seat was vacated.
struct Unseated : AtSeat {
  static constexpr std::string_view type = "unseated";
  Flag reseated;  ///< `start` moves its player to another.
  Flag by_host;
  Flag barred;  ///< The host took it while its player was there, who cannot sit here again.
};
BOOST_DESCRIBE_STRUCT(Unseated, (AtSeat), (reseated, by_host, barred))

/// The seat is no longer kept for a player who had not come.
struct Released : AtSeat {
  static constexpr std::string_view type = "released";
};
BOOST_DESCRIBE_STRUCT(Released, (AtSeat), ())

/// The host has stopped the game.
struct Paused {
  static constexpr std::string_view type = "paused";
};
BOOST_DESCRIBE_STRUCT(Paused, (), ())

/// The pause is over.
struct Resumed {
  static constexpr std::string_view type = "resumed";
};
BOOST_DESCRIBE_STRUCT(Resumed, (), ())

/// A `start`, or the host's return to a full table, began the game. `unseated` and `seated` follow
/// for those moved or added. A table that fills up before its host just changes its `status`.
struct Started {
  static constexpr std::string_view type = "started";
  SeatCount seats;
  std::vector<std::string> bots;
};
BOOST_DESCRIBE_STRUCT(Started, (), (seats, bots))

/// The server ended the table without a result. `status` is `over`, whatever `state` says.
struct Closed {
  static constexpr std::string_view type = "closed";
  Ending reason{};
};
BOOST_DESCRIBE_STRUCT(Closed, (), (reason))

/// The seat lost a rated or a tournament's game by leaving it, or on time. `status` is `over`,
/// whatever `state` says.
struct Forfeited : AtSeat {
  static constexpr std::string_view type = "forfeited";
  std::optional<Count> timeouts;  ///< It ran out of time so often in a row.
};
BOOST_DESCRIBE_STRUCT(Forfeited, (AtSeat), (timeouts))

/// The seat lost a tournament's game without playing it out. Both seats can.
struct Defaulted : AtSeat {
  static constexpr std::string_view type = "defaulted";
  Lapse why{};
};
BOOST_DESCRIBE_STRUCT(Defaulted, (AtSeat), (why))

/// When the store may be a copy, or after a failover or damage, a new `commit` and `chain` replace
/// the old, and the entropy sent so far is dropped.
struct Rekeyed {
  static constexpr std::string_view type = "rekeyed";
};
BOOST_DESCRIBE_STRUCT(Rekeyed, (), ())

/// The operator has given a player another name, or an entrant has taken one before the start.
struct Renamed {
  static constexpr std::string_view type = "renamed";
  std::optional<Seat> seat;
  PlayerId player;
  std::string name;
};
BOOST_DESCRIBE_STRUCT(Renamed, (), (seat, player, name))

/// The dice fell. An update has at most one.
struct Rolled {
  static constexpr std::string_view type = "rolled";
  std::optional<Seat> seat;  ///< Absent if they fell for all.
  std::vector<Between<1, Sides::max>> dice;
  std::optional<Sides> sides;  ///< Unless they are six.
};
BOOST_DESCRIBE_STRUCT(Rolled, (), (seat, dice, sides))

/// The dice fell under cups, in one roll that is dealt out to the seats in order. Its proof comes
/// with `lifted`.
struct Shaken {
  static constexpr std::string_view type = "shaken";
  BySeat<Between<0, 100>> counts;
};
BOOST_DESCRIBE_STRUCT(Shaken, (), (counts))

/// The cups were lifted: by a move, by the end of the table, or by a `rekeyed`, which also takes
/// the game back to before the move that shook them.
struct Lifted {
  static constexpr std::string_view type = "lifted";
  BySeat<message::Faces> dice;
};
BOOST_DESCRIBE_STRUCT(Lifted, (), (dice))

/// The seat won by the game's rules. There can be several winners.
struct Won : AtSeat {
  static constexpr std::string_view type = "won";
};
BOOST_DESCRIBE_STRUCT(Won, (AtSeat), ())

/// The game reached its limit on turns.
struct Drawn {
  static constexpr std::string_view type = "drawn";
  Count turns = 0;
};
BOOST_DESCRIBE_STRUCT(Drawn, (), (turns))

/// A player entered the tournament.
struct Entered : message::Person {
  static constexpr std::string_view type = "entered";
  bool bot = false;
};
BOOST_DESCRIBE_STRUCT(Entered, (message::Person), (bot))

/// An entrant has `withdrawn` from the tournament, or was `removed`.
struct Withdrew {
  static constexpr std::string_view type = "withdrew";
  PlayerId player;
  EntrantStatus status{};
};
BOOST_DESCRIBE_STRUCT(Withdrew, (), (player, status))

/// The organiser has taken an entrant back, with the games that had been given away unplayed.
struct Readmitted {
  static constexpr std::string_view type = "readmitted";
  PlayerId player;
};
BOOST_DESCRIBE_STRUCT(Readmitted, (), (player))

/// The tournament has begun.
struct Begun {
  static constexpr std::string_view type = "begun";
  std::string draw;  ///< A random text, which orders the entrants.
};
BOOST_DESCRIBE_STRUCT(Begun, (), (draw))

/// One of the tournament's games has a table.
struct Paired {
  static constexpr std::string_view type = "paired";
  Count game = 0;  ///< Its number, from 1.
  TableId table;
};
BOOST_DESCRIBE_STRUCT(Paired, (), (game, table))

/// One of the tournament's games has a result.
struct Scored {
  static constexpr std::string_view type = "scored";
  Count game = 0;
  std::array<double, 2> points{};
  std::string reason;
  std::array<Count, 2> timeouts{};
};
BOOST_DESCRIBE_STRUCT(Scored, (), (game, points, reason, timeouts))

using OfTable =
    std::variant<Seated, Unseated, Released, Started, Paused, Resumed, Closed, Forfeited, Defaulted,
                 Rekeyed, Renamed, Rolled, Shaken, Lifted, Won, Drawn>;
using OfTournament = std::variant<Entered, Withdrew, Readmitted, Begun, Paired, Scored>;

}  // namespace event
}  // namespace dicehall
