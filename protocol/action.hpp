#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "common/json/json_value.hpp"
#include "common/json/json_writer.hpp"

namespace dicehall {

/// What a seat does, in a form that suits every game. The game gives it meaning.
struct Action {
  using Argument = std::variant<std::int64_t, std::string>;

  std::string name;
  std::map<std::string, Argument, std::less<>> arguments;

  /// Reads `action` from an `act` or a `cause`. Members outside `reserved` are its arguments.
  static Action read(const JsonValue& object, std::initializer_list<std::string_view> reserved);
  /// Writes `action` and the arguments into an open object.
  void write_fields(JsonWriter& json) const;

  /// Throws a Refusal if there is any argument.
  void take_no_argument() const;
  /// Throws a Refusal unless `key` is the one and only argument.
  const Argument& only_argument(std::string_view key) const;

  bool operator==(const Action&) const = default;
};

}  // namespace dicehall
