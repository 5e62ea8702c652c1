#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/json/json_writer.hpp"
#include "protocol/seat.hpp"

namespace dicehall {

struct ChatLine {
  /// Of a table's latest lines: how many are stored, and how many a newcomer or a report is given.
  static constexpr std::int64_t max_stored = 1000;
  static constexpr std::int64_t max_shown = 20;

  std::int64_t number = 0;  ///< From 1 at each table.
  std::string player;
  std::string name;
  std::optional<Seat> seat;
  std::string text;

  /// A deleted player's line keeps its number, so that no other is given the same.
  bool is_erased() const { return player.empty(); }

  JsonWriter& write_fields(JsonWriter& json) const {
    json.field("number", number).field("seat", seat);
    return json.field("player", player).field("name", name).field("text", text);
  }

  void write(JsonWriter& json) const { write_fields(json.begin_object()).end_object(); }
};

}  // namespace dicehall
