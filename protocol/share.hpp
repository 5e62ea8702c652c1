#pragma once

#include "common/json/json_value.hpp"

// What a seat adds to a roll. docs/fair-dice.md gives the scheme.

namespace dicehall {

bool is_valid_entropy(std::string_view entropy);

struct Entropy : std::string {
  static constexpr std::string_view schema = R"({
    "description": "Fresh randomness, mixed into the next roll.",
    "type": "string", "pattern": "^[A-Za-z0-9_-]{1,64}$"})";
  static Entropy read(const JsonValue& json);
};

struct Seal : std::string {
  static constexpr std::string_view schema = R"({
    "description": "The SHA-256 of the entropy that the seat will send with its next roll.",
    "type": "string", "pattern": "^[0-9A-Fa-f]{64}$"})";
  static Seal read(const JsonValue& json);
};

}  // namespace dicehall
