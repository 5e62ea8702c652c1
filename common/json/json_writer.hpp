#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dicehall {

/// Writes JSON straight to text, with no document in between. It places the commas; the caller
/// balances the brackets and supplies valid UTF-8.
class JsonWriter {
 public:
  explicit JsonWriter(std::size_t expected_bytes = 0) : buffer_(expected_bytes, ' ') {}

  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }
  /// Begins an object with its `type`, as every message and event does.
  JsonWriter& begin_message(std::string_view type) { return begin_object().field("type", type); }

  /// `name` is written as it is, so it must be the program's own and need no escapes. Inlined, a
  /// literal is copied without a call.
  [[gnu::always_inline]] JsonWriter& key(std::string_view name) {
    char* out = begin_item(name.size() + 3);
    *out++ = '"';
    out = std::copy_n(name.data(), name.size(), out);
    *out++ = '"';
    *out++ = ':';
    return end_item(out, false);
  }

  /// A value that is JSON text already.
  JsonWriter& raw(std::string_view json) {
    return end_item(std::copy_n(json.data(), json.size(), begin_item(json.size())));
  }

  JsonWriter& null() { return raw("null"); }
  JsonWriter& value(std::string_view text);
  JsonWriter& value(std::same_as<bool> auto truth) { return raw(truth ? "true" : "false"); }
  /// To six decimal places.
  JsonWriter& value(std::same_as<double> auto number) { return decimal(number); }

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
    return list(items);
  }

  template <class T, std::size_t length>
  JsonWriter& value(const std::array<T, length>& items) {
    return list(items);
  }

  /// Any type with a `write(JsonWriter&)` member.
  template <class T>
    requires requires(const T& item, JsonWriter& json) { item.write(json); }
  JsonWriter& value(const T& item) {
    item.write(*this);
    return *this;
  }

  /// And any for which there is a `write_json(JsonWriter&, item)`.
  template <class T>
    requires requires(const T& item, JsonWriter& json) { write_json(json, item); }
  JsonWriter& value(const T& item) {
    write_json(*this, item);
    return *this;
  }

  template <class T>
  [[gnu::always_inline]] JsonWriter& field(std::string_view name, const T& item) {
    return key(name).value(item);
  }

  /// A field that is left out, rather than null, when it has no value.
  template <class T>
  JsonWriter& optional_field(std::string_view name, const std::optional<T>& maybe) {
    return maybe ? field(name, *maybe) : *this;
  }

  /// In bytes, so far.
  std::size_t size() const { return length_; }

  std::string take() {
    buffer_.resize(std::exchange(length_, 0));
    return std::exchange(buffer_, {});
  }

 private:
  JsonWriter& list(const auto& items) {
    begin_array();
    for (const auto& item : items) value(item);
    return end_array();
  }

  JsonWriter& open(char bracket) {
    char* out = begin_item(1);
    *out++ = bracket;
    return end_item(out, false);
  }

  JsonWriter& close(char bracket) {
    char* out = room_for(1);
    *out++ = bracket;
    return end_item(out);
  }

  /// Gives room for a key or a value of at most so many bytes, after a comma if one is due.
  [[gnu::always_inline]] char* begin_item(std::size_t bytes) {
    char* out = room_for(bytes + 1);
    const bool has_comma = comma_due_;
    *out = ',';
    return out + static_cast<int>(has_comma);
  }

  JsonWriter& end_item(const char* end, bool comma_due = true) {
    length_ = end - buffer_.data();
    comma_due_ = comma_due;
    return *this;
  }

  [[gnu::always_inline]] char* room_for(std::size_t bytes) {
    if (length_ + bytes > buffer_.size()) [[unlikely]]
      grow(bytes);
    return buffer_.data() + length_;
  }

  void grow(std::size_t bytes);
  JsonWriter& escaped(std::string_view text);
  JsonWriter& integer(std::int64_t number);
  JsonWriter& decimal(double number);

  // std::string's own appending is a call into the library for each piece.
  std::string buffer_;
  std::size_t length_ = 0;
  bool comma_due_ = false;
};

}  // namespace dicehall
