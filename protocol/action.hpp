#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "common/json/json_value.hpp"

namespace dicehall {

/// What a seat does, in a form that suits every game. The game gives it meaning.
struct Action {
  std::string name;
  /// Each is a whole number, a string, true or false, or a list of those.
  std::map<std::string, JsonValue, std::less<>> arguments;

  /// Reads `action` from an object. Members outside `reserved` are its arguments.
  static Action read_among(const JsonValue& object, std::span<const std::string_view> reserved);
  static Action read(const JsonValue& object, std::initializer_list<std::string_view> reserved) {
    return read_among(object, reserved);
  }
  /// Writes `action` and the arguments into an open object.
  void write_fields(JsonWriter& json) const;

  /// As in `Action{"reroll"}.with("hold", std::vector{0, 2})`.
  template <class T>
  Action with(std::string key, const T& value) const {
    Action more = *this;
    more.arguments.insert_or_assign(std::move(key), JsonValue::of(value));
    return more;
  }

  /// Throws a Refusal if the argument is missing.
  const JsonValue& operator[](std::string_view key) const;

  bool operator==(const Action&) const = default;
};

}  // namespace dicehall
