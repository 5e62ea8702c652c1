#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/catalog.hpp"

namespace dicehall::client {

/// An option of a game or an argument of an action: what may be given for it, and how to read that.
struct Parameter {
  using Choice = message::Choice;

  Parameter(std::string_view key, const JsonValue& described);

  bool is_list() const { return type_of(schema) == "array"; }
  bool is_integer() const { return type_of(schema) == "integer"; }
  bool allows_repeats() const;
  /// The least and the greatest, for an integer.
  std::pair<std::int64_t, std::int64_t> range() const;
  /// As it is typed. People count seats from 1.
  std::string text_of(const JsonValue& value) const;
  /// Such as "a whole number from 1 to 6", or "up to 2, each one of 0 (red), 1 (blue)".
  std::string legal_text() const;
  /// The same, and then any simple usual value in brackets.
  std::string offer_text() const;

  /// A choice may be cut short, and a list's items stand between commas or spaces. What has no
  /// simpler form is JSON. Both throw BadInput.
  JsonValue read(std::string_view typed) const;
  JsonValue list_of(const std::vector<JsonValue>& items) const;

  std::string name;
  std::string title;
  std::string description;
  std::optional<JsonValue> usual;
  JsonValue schema;
  /// Every value that it, or an item of it, may have; if they can be listed.
  std::optional<std::vector<Choice>> choices;

 private:
  static std::string type_of(const JsonValue& some_schema);
  JsonValue item_schema() const;
  bool is_json() const;
  std::string legal_item_text() const;
  JsonValue read_item(std::string_view typed) const;
};

std::vector<Parameter> options_of(const GameDescription& game);

/// Any value as a person would write it.
std::string value_text(const JsonValue& value);

}  // namespace dicehall::client
