#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/seat.hpp"

namespace dicehall {

/// Writes JSON straight to text, with no document in between. It places the commas; the caller
/// balances the brackets and supplies valid UTF-8.
class JsonWriter {
 public:
  explicit JsonWriter(std::size_t expected_bytes = 0) { text_.reserve(expected_bytes); }

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  /// Begins an object with its `type`, as every message and event does.
  JsonWriter& begin_message(std::string_view type) { return begin_object().field("type", type); }

  JsonWriter& key(std::string_view name);
  /// A value that is JSON text already.
  JsonWriter& raw(std::string_view json);

  JsonWriter& null() { return raw("null"); }
  JsonWriter& value(std::string_view text);
  JsonWriter& value(std::same_as<bool> auto truth) { return raw(truth ? "true" : "false"); }
  JsonWriter& value(Seat seat) { return value(seat.index); }

  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  JsonWriter& value(Integer number) {
    return integer(static_cast<std::int64_t>(number));
  }

  template <class T>
  JsonWriter& value(const std::optional<T>& maybe) {
    return maybe ? value(*maybe) : null();
  }

  template <class T>
  JsonWriter& value(const std::vector<T>& items) {
    begin_array();
    for (const T& item : items) value(item);
    return end_array();
  }

  /// Any type with a `write(JsonWriter&)` member.
  template <class T>
    requires requires(const T& item, JsonWriter& json) { item.write(json); }
  JsonWriter& value(const T& item) {
    item.write(*this);
    return *this;
  }

  template <class T>
  JsonWriter& field(std::string_view name, const T& item) {
    return key(name).value(item);
  }

  /// A field that is left out, rather than null, when it has no value.
  template <class T>
  JsonWriter& optional_field(std::string_view name, const std::optional<T>& maybe) {
    return maybe ? field(name, *maybe) : *this;
  }

  std::string take() { return std::move(text_); }

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& integer(std::int64_t number);
  void separate();

  std::string text_;
  bool comma_due_ = false;
};

}  // namespace dicehall
