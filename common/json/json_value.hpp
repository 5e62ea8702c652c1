#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "common/json/json_error.hpp"
#include "common/json/json_writer.hpp"

namespace dicehall {

/// A place in a parsed JSON document, read with checks. Each accessor either gives a value of the
/// type and range asked for, or throws a JsonError that names the field.
class JsonValue {
 public:
  static constexpr std::size_t default_max_depth = 16;
  static constexpr std::size_t max_keys_per_object = 128;
  static constexpr std::size_t any_length = std::numeric_limits<std::size_t>::max();

  /// Null.
  JsonValue();

  /// Throws a JsonError for bad syntax, a repeated key, or nesting past `max_depth`.
  static JsonValue parse(std::string_view text, std::size_t max_depth = default_max_depth);
  /// The same for an object of which only `key` is wanted. Members that follow it are left out.
  static JsonValue parse_through(std::string_view text, std::string_view key);

  /// From anything that a JsonWriter takes.
  template <class T>
  static JsonValue of(const T& value) {
    return parse(JsonWriter().value(value).take());
  }

  bool is_null() const;
  bool is_boolean() const;
  bool is_integer() const;
  bool is_text() const;
  bool is_array() const;
  bool is_object() const;

  bool boolean() const;
  double real() const;
  const std::string& text() const;

  template <std::integral Integer = std::int64_t>
  Integer integer(std::int64_t min = std::numeric_limits<Integer>::min(),
                  std::int64_t max = largest<Integer>) const {
    return static_cast<Integer>(integer_between(min, max));
  }

  std::vector<JsonValue> items(std::size_t max_length = any_length) const;
  /// Of an array or an object.
  std::size_t size() const;
  std::vector<int> integers() const;
  std::vector<std::string> texts() const;

  /// An object's members, in the order written.
  std::vector<std::pair<std::string_view, JsonValue>> members() const;
  /// A member that must be there.
  JsonValue operator[](std::string_view key) const;
  /// A member that may be absent or null.
  std::optional<JsonValue> find(std::string_view key) const;
  /// Follows keys and numbers, as in "scores.0". Nothing if it leads nowhere, or to null.
  std::optional<JsonValue> find_path(std::string_view path) const;
  /// Refuses an object with any other member, so that a misspelling is never ignored.
  void allow_only(std::span<const std::string_view> keys) const;
  void allow_only(std::initializer_list<std::string_view> keys) const {
    allow_only(std::span(keys));
  }

  /// Refuses this value: "`options.dice` <problem>".
  [[noreturn]] void refuse(std::string_view problem) const;

  /// Describes the first place where this differs from `expected`, members named `ignored` apart.
  /// A name after a slash is ignored only at the top.
  std::optional<std::string> difference_from(const JsonValue& expected,
                                             std::initializer_list<std::string_view> ignored) const;

  std::string dump() const;
  void write(JsonWriter& json) const { json.raw(dump()); }
  bool operator==(const JsonValue& other) const;

 private:
  using Json = nlohmann::ordered_json;

  template <class Integer>
  static constexpr std::int64_t largest =
      sizeof(Integer) < sizeof(std::int64_t)
          ? static_cast<std::int64_t>(std::numeric_limits<Integer>::max())
          : std::numeric_limits<std::int64_t>::max();

  JsonValue(std::shared_ptr<const Json> root, const Json& node)
      : root_(std::move(root)), node_(&node) {}

  std::int64_t integer_between(std::int64_t min, std::int64_t max) const;
  const Json* member(std::string_view key) const;
  void require_object() const;
  std::string path() const;
  std::string path_to(std::string_view key) const;

  std::shared_ptr<const Json> root_;
  const Json* node_;
};

}  // namespace dicehall
