#pragma once

#include "protocol/table_parts.hpp"

// What the messages about a tournament are made of. See fields.hpp.

namespace dicehall {

using WaitSeconds = Between<0, 24L * 60 * 60>;
using GamesPerPair = Between<1, 20>;
using SwissRounds = Between<1, 20>;
/// After losing so many games in a row by not coming, or on time, an entrant is out.
inline constexpr Count max_games_missed = 3;
using HouseEntrants = AtMost<8, std::string>;

BOOST_DEFINE_FIXED_ENUM_CLASS(EntrantStatus, std::uint8_t, in, withdrawn, removed, absent)
BOOST_DEFINE_FIXED_ENUM_CLASS(MatchStatus, std::uint8_t, waiting, playing, over, cancelled)

namespace message {

/// What the organiser has decided, as in `create_tournament`, with the defaults filled in.
struct TournamentTerms {
  std::string name;
  Person organiser;
  std::string game;
  JsonValue options;
  TurnSeconds turn_seconds;
  WaitSeconds wait_seconds;
  GamesPerPair games_per_pair;
  PairingSystem system{};
  std::optional<SwissRounds> rounds;
  HouseEntrants house;
  std::optional<Count> starts_with;
};
BOOST_DESCRIBE_STRUCT(TournamentTerms, (),
                      (name, organiser, game, options, turn_seconds, wait_seconds, games_per_pair,
                       system, rounds, house, starts_with))

/// The `state` of a tournament.
struct TournamentProgress {
  Count entrants = 0;
  Count games_in_all = 0;  ///< A forecast, until it is over.
  Count games_finished = 0;
  Count rounds_in_all = 0;     ///< A forecast, until it is over.
  std::optional<Count> round;  ///< Only `swiss` has one.
};
BOOST_DESCRIBE_STRUCT(TournamentProgress, (),
                      (entrants, games_in_all, games_finished, rounds_in_all, round))

/// An entrant's line in the standings. `won`, `drawn` and `lost` add up to every scored game,
/// walkovers and byes too.
struct TournamentRow : Occupant {
  Count rank = 0;
  EntrantStatus status{};
  double points = 0;
  Count won = 0;
  Count drawn = 0;
  Count lost = 0;
  Count byes = 0;    ///< A part of `won`.
  Count absent = 0;  ///< A part of `lost`.
  Count timeouts = 0;
  Count missed = 0;  ///< The latest games in a row that were lost by absence or on time.
  std::vector<double> tie_breaks;
  /// The cross-table's row: the points taken from each of `standings`, or null.
  IfAny<std::vector<std::optional<double>>> against;
};
BOOST_DESCRIBE_STRUCT(TournamentRow, (Occupant),
                      (rank, status, points, won, drawn, lost, byes, absent, timeouts, missed,
                       tie_breaks, against))

struct TieBreak {
  std::string title;
  std::string description;
};
BOOST_DESCRIBE_STRUCT(TieBreak, (), (title, description))

/// One of a tournament's games. Its lists go by seat.
struct TournamentGame {
  Count game = 0;  ///< Its number, from 1.
  Count round = 0;
  std::array<std::optional<PlayerId>, 2> players;  ///< A bye has null as its second.
  MatchStatus status{};
  std::optional<TableId> table;
  std::optional<std::array<double, 2>> points;
  std::optional<std::string> reason;  ///< That of the table's outcome, `bye` or `damaged`.
  std::optional<std::array<Count, 2>> timeouts;
};
BOOST_DESCRIBE_STRUCT(TournamentGame, (),
                      (game, round, players, status, table, points, reason, timeouts))

}  // namespace message
}  // namespace dicehall
