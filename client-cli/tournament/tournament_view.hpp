#pragma once

#include <array>

#include "common/json/json_value.hpp"

namespace dicehall::client {

/// A `tournament` message, in text that is safe to print.
struct TournamentView {
  struct Entrant {
    JsonValue row;  ///< Its entry of `standings`.
    std::string player;
    std::string name;  ///< With the start of the player's id, if another's name looks the same.
    std::string status;

    std::int64_t count(std::string_view key) const { return row[key].integer(); }
    double points() const { return row["points"].real(); }
    bool is_in() const { return status == "in"; }
  };

  struct Game {
    std::int64_t number = 0;
    std::int64_t round = 0;
    std::array<std::string, 2> players;  ///< The second is empty for a bye.
    std::string status;
    std::string table;
    std::string reason;
    std::array<double, 2> points{};
    std::array<std::int64_t, 2> timeouts{};

    std::size_t seat_of(const std::string& entrant) const { return players[0] == entrant ? 0 : 1; }
    const std::string& opponent_of(const std::string& entrant) const {
      return players.at(1 - seat_of(entrant));
    }
  };

  TournamentView(const JsonValue& message, std::string viewer);

  bool is_open() const { return status == "open"; }
  bool is_over() const { return status == "over"; }
  bool is_mine_to_run() const { return report["organiser"]["player"].text() == player; }
  std::int64_t count(std::string_view key) const { return report[key].integer(); }
  /// Null for a player who is not in the standings.
  const Entrant* entrant(const std::string& id) const;
  const Entrant* me() const { return entrant(player); }
  bool am_in() const { return me() != nullptr && me()->is_in(); }
  /// The one of `games` that has a table and no result, or null.
  const Game* game_under_way() const;
  std::string name_of(const std::string& id) const;
  /// By name or id. Throws BadInput unless that is one entrant.
  const Entrant& entrant_called(const std::string& typed) const;

  JsonValue report;
  std::string player;  ///< The viewer.
  std::string code;
  std::string name;
  std::string status;
  std::vector<Entrant> standings;
  std::vector<Game> playing;
  std::vector<Game> games;  ///< The viewer's, unless another's were asked for.
};

}  // namespace dicehall::client
