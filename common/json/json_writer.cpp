#include "common/json/json_writer.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

namespace dicehall {
namespace {

constexpr auto needs_escape = [](char c) {
  return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20;
};

}  // namespace

JsonWriter& JsonWriter::value(std::string_view text) {
  char* out = begin_item(text.size() + 2);
  *out++ = '"';
  // With no way out of the loop, the compiler takes many bytes at a time.
  unsigned char is_escaped = 0;
  for (const char c : text) is_escaped |= static_cast<unsigned char>(needs_escape(*out++ = c));
  if (is_escaped != 0) return escaped(text);
  *out++ = '"';
  return end_item(out);
}

[[gnu::noinline]] JsonWriter& JsonWriter::escaped(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      json += {'\\', c};
    } else if (needs_escape(c)) {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  return raw(json + '"');
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
  constexpr std::size_t longest = 20;
  char* out = begin_item(longest);
  if (number >= 0 && number < 10) {
    *out++ = static_cast<char>('0' + number);
    return end_item(out);
  }
  return end_item(std::to_chars(out, out + longest, number).ptr);
}

JsonWriter& JsonWriter::decimal(double number) {
  return raw(fmt::format("{:.6f}", number));
}

[[gnu::noinline]] void JsonWriter::grow(std::size_t bytes) {
  constexpr std::size_t least = 128;
  buffer_.resize(std::max({least, 2 * buffer_.size(), length_ + bytes}));
}

}  // namespace dicehall
