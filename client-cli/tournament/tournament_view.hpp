#pragma once

#include <map>

#include "protocol/messages.hpp"

namespace dicehall::client {

/// A `tournament` message, as one player sees it.
struct TournamentView : message::Tournament {
  using Entrant = message::TournamentRow;
  using Game = message::TournamentGame;

  TournamentView(const message::Tournament& report, PlayerId player);

  bool is_open() const { return status == Status::open; }
  bool is_over() const { return status == Status::over; }
  bool is_mine_to_run() const { return organiser.player == viewer; }
  /// Null for a player who is not in the standings.
  const Entrant* entrant(const PlayerId& player) const;
  const Entrant* me() const { return entrant(viewer); }
  bool am_in() const { return me() != nullptr && me()->status == EntrantStatus::in; }
  /// The one of `games` that has a table and no result, or null.
  const Game* game_under_way() const;
  /// With the start of the player's id, if another's name looks the same.
  std::string name_of(const PlayerId& player) const;
  /// Empty for a bye.
  std::string opponent_in(const Game& match, const PlayerId& player) const;
  /// By name or id. Throws BadInput unless that is one entrant.
  PlayerId entrant_called(const std::string& typed) const;

  PlayerId viewer;
  std::string code;  ///< `table`, as text.

 private:
  std::map<PlayerId, std::string> names_;
};

}  // namespace dicehall::client
