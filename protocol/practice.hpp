#pragma once

#include "protocol/fields.hpp"

namespace dicehall {

/// The dice of a practice table: scripts first, then Java's generator. It has a reader of its own,
/// since one script may come without the list around it.
struct Practice {
  static constexpr std::size_t max_script_length = 10'000;
  static constexpr std::string_view schema = R"({
    "description": "Dice that are known in advance: first `dice`, then Java's generator.",
    "type": "object", "additionalProperties": false, "properties": {
      "dice": {"anyOf": [
        {"type": "array", "maxItems": 10000, "items": {"type": "integer"}},
        {"type": "array", "maxItems": 8,
         "items": {"type": "array", "maxItems": 10000, "items": {"type": "integer"}}}]},
      "seed": {"type": "integer"},
      "skip": {"type": "integer", "minimum": 0, "maximum": 1000}}})";

  std::vector<std::vector<int>> scripts;
  std::optional<std::int64_t> seed;
  int skip = 0;  ///< Draws thrown away before the first random die.

  static Practice read(const JsonValue& json);
  void write(JsonWriter& json) const;
};

}  // namespace dicehall
