#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/games/game.hpp"
#include "server/hall/table/absence_rules.hpp"
#include "server/store/types.hpp"

namespace dicehall {

using message::Evening;
using message::Fixture;
using message::Occupant;

inline Occupant occupant_of(const Player& player) {
  return {{player.id, player.name}, player.bot};
}

inline Occupant house_occupant(const std::string& strategy) {
  return {{"house", "House (" + strategy + ")"}, true, strategy};
}

/// How a table begins. Its log starts with this, and nothing else is needed to replay it.
struct TableSetup {
  TableId id;
  const GameType* type = nullptr;
  JsonValue options;
  std::optional<int> rules_version;  ///< Today's, unless it is set.
  std::vector<std::optional<Occupant>> seats;
  std::chrono::seconds turn_time{};
  bool is_private = false;
  std::optional<Practice> practice;
  bool rated = false;
  /// Empty, or for each seat the only player who may take it.
  std::vector<std::optional<PlayerId>> reserved;
  std::optional<TableId> rematch_of;
  std::optional<Evening> evening;
  std::optional<Fixture> fixture;

  /// Reads the first line of a log.
  static TableSetup read(const JsonValue& header);

  /// Throws a JsonError unless it is for two.
  static Fixture read_fixture(const JsonValue& json);

  AbsenceRules absence_rules() const;
};

}  // namespace dicehall
