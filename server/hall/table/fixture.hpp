#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "server/tournaments/terms.hpp"

namespace dicehall {

/// What a table knows of the tournament that it is a game of.
struct Fixture {
  TableId tournament;
  std::string name;  ///< The tournament's.
  std::size_t round = 0;
  std::chrono::seconds time_to_come{};       ///< Zero is no limit.
  std::vector<tournaments::Person> players;  ///< One for each seat, whether or not they have come.

  static Fixture read(const JsonValue& json) {
    Fixture fixture{read_table_id(json["tournament"]), json["name"].text(),
                    json["round"].integer<std::size_t>(),
                    std::chrono::seconds(json["wait_seconds"].integer(0, max_turn_seconds))};
    for (const JsonValue& player : json["players"].items())
      fixture.players.push_back(tournaments::Person::read(player));
    if (fixture.players.size() != 2) json["players"].refuse("must be two");
    return fixture;
  }

  void write(JsonWriter& json) const {
    json.begin_object().field("tournament", tournament).field("name", name).field("round", round);
    json.field("wait_seconds", time_to_come.count()).field("players", players).end_object();
  }
};

}  // namespace dicehall
