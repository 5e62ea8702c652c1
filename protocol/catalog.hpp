#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/json/json_value.hpp"

namespace dicehall {

/// An entry of the `games` message, which is also a game's game.json. docs/games.md has the fields.
struct GameDescription {
  struct Strategy {
    std::string name;
    std::string description;
    std::optional<std::size_t> seats;  ///< The only number that it can play with.
    bool is_solved = false;            ///< Whether it plays from a Solution.
  };

  struct ActionKind {
    std::string name;
    std::string title;
    std::string description;
    std::vector<std::pair<std::string, JsonValue>> arguments;  ///< With their schemas.
    bool is_clock_only = false;
  };

  /// Throws a JsonError.
  explicit GameDescription(const JsonValue& entry);

  /// Null if there is none of that name.
  const Strategy* strategy(std::string_view wanted) const;
  const ActionKind* action(std::string_view wanted) const;

  JsonValue json;  ///< All of it.
  std::string name;
  std::string title;
  int version = 1;  ///< Of its rules.
  std::size_t min_seats = 0;
  std::size_t max_seats = 0;
  std::size_t default_seats = 0;
  /// Starts at once, and players come and go. Otherwise it starts when full, and the house takes
  /// over from a player who leaves.
  bool drop_in = false;
  bool rated = false;
  std::vector<Strategy> strategies;  ///< The first plays for the clock, and takes a seat over.
  std::vector<ActionKind> actions;
};

/// The `games` message.
struct Catalog {
  /// Throws a JsonError.
  explicit Catalog(const JsonValue& message);

  /// Null if there is no such game.
  const GameDescription* find(std::string_view name) const;

  JsonValue json;
  std::vector<GameDescription> games;
};

}  // namespace dicehall
