#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/games/game.hpp"

namespace dicehall::tournaments {

/// A player or a house bot, under the name that it came with.
struct Person {
  std::string player;
  std::string name;

  static Person read(const JsonValue& json) { return {json["player"].text(), json["name"].text()}; }
  void write(JsonWriter& json) const {
    json.begin_object().field("player", player).field("name", name).end_object();
  }
};

/// What the organiser has decided. docs/tournaments.md has the fields.
struct Terms {
  static constexpr std::size_t max_entrants = 160;
  static constexpr std::size_t max_house_entrants = 8;
  static constexpr std::size_t max_games = 20'000;
  static constexpr int newest_rules = 2;

  /// From a `create_tournament`, or from what `write_fields` wrote. Throws a Refusal or a
  /// JsonError.
  static Terms read(const JsonValue& json, Person organiser, std::chrono::seconds usual_turn_time);
  void write_fields(JsonWriter& json) const;

  std::size_t rounds_for(std::size_t entrants) const;
  /// With byes, where they count.
  std::size_t games_per_round(std::size_t entrants) const;
  /// The most entrants that keep it within the limits.
  std::size_t capacity() const;

  std::string name;
  Person organiser;
  const GameType* game = nullptr;
  JsonValue options;
  std::chrono::seconds turn_time{};
  std::chrono::seconds time_to_come{60};
  std::size_t games_per_pair = 2;
  bool is_swiss = false;
  std::optional<std::size_t> rounds;
  std::vector<std::string> house;
  std::optional<std::size_t> starts_with;  ///< So many players, the house apart.
  int rules_version = newest_rules;        ///< It decides the pairings and the tie-breaks.
};

}  // namespace dicehall::tournaments
