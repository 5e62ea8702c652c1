#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include "common/json/json_value.hpp"

// What a message is declared with, besides bool, int, double, string, vector, an array of two,
// JsonValue, and other described structs and enums.
//
// A field may be absent if it is a std::optional, a Flag or an IfAny, or is given a default. A name
// that is a keyword ends in `_`, which the wire leaves out. A `///` comment on a struct or a field
// is its description in the AsyncAPI document.

namespace dicehall {

/// A std::int64_t on the wire is never negative.
using Count = std::int64_t;
using UnixMs = Count;
/// The number of an update at its table.
using Seq = Count;
using PlayerId = std::string;

template <std::int64_t least, std::int64_t most>
struct Between {
  static constexpr std::int64_t min = least;
  static constexpr std::int64_t max = most;

  Between(std::int64_t number = 0) : value(number) {}
  operator std::int64_t() const { return value; }
  static Between read(const JsonValue& json) { return json.integer(min, max); }
  void write(JsonWriter& json) const { json.value(value); }

  std::int64_t value;
};

using Integer = Between<INT64_MIN, INT64_MAX>;

/// Left out when it is false.
struct Flag {
  Flag(bool truth = false) : is_set(truth) {}
  operator bool() const { return is_set; }
  static Flag read(const JsonValue& json) { return json.boolean(); }
  void write(JsonWriter& json) const { json.value(is_set); }

  bool is_set;
};

/// Always there, and null when it is empty.
template <class T>
struct OrNull : std::optional<T> {
  OrNull() = default;
  OrNull(T given) : std::optional<T>(std::move(given)) {}
  OrNull(std::optional<T> maybe) : std::optional<T>(std::move(maybe)) {}
};

template <std::size_t most, class T>
struct AtMost : std::vector<T> {
  using std::vector<T>::vector;
  AtMost(std::vector<T> items) : std::vector<T>(std::move(items)) {}
};

/// A list that is left out when it is empty.
template <class List>
struct IfAny : List {
  using List::List;
  IfAny(List items) : List(std::move(items)) {}
};

/// An object whose keys are not the protocol's, in the order written.
struct Members : std::vector<std::pair<std::string, JsonValue>> {
  static Members read(const JsonValue& json) {
    Members all{{}, json};
    for (const auto& [key, value] : json.members()) all.emplace_back(key, value);
    return all;
  }
  void write(JsonWriter& json) const { json.value(whole); }

  JsonValue whole;
};

/// A reader gets a T. A writer has it as JSON text already, and sets only `text`.
template <class T>
struct Written : T {
  Written() = default;
  explicit Written(std::string json) : text(std::move(json)) {}
  void write(JsonWriter& json) const {
    text.empty() ? json.value(static_cast<const T&>(*this)) : json.raw(text);
  }

  std::string text;
};

}  // namespace dicehall
