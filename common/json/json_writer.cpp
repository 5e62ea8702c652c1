#include "common/json/json_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace dicehall {
namespace {

constexpr auto needs_escape = [](char c) {
  return c == '"' || c == '\\' || static_cast<unsigned char>(c) < 0x20;
};

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      escaped += {'\\', c};
    } else if (needs_escape(c)) {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

JsonWriter& JsonWriter::value(std::string_view text) {
  if (std::ranges::any_of(text, needs_escape)) return raw('"' + escape(text) + '"');
  char* out = begin_item(text.size() + 2);
  *out++ = '"';
  out += text.copy(out, text.size());
  *out = '"';
  return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
  const fmt::format_int digits(number);
  return raw({digits.data(), digits.size()});
}

JsonWriter& JsonWriter::decimal(double number) {
  return raw(fmt::format("{:.6f}", number));
}

void JsonWriter::grow(std::size_t bytes) {
  constexpr std::size_t least = 128;
  buffer_.resize(std::max({least, 2 * buffer_.size(), length_ + bytes}));
}

}  // namespace dicehall
