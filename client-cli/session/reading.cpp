#include "client-cli/session/reading.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string printable_string(std::string_view text) {
  return JsonWriter().value(printable(text, SIZE_MAX)).take();
}

std::string printable_json(const JsonValue& json) {
  if (json.is_text()) return printable_string(json.text());
  std::vector<std::string> parts;
  if (json.is_array()) {
    std::ranges::transform(json.items(), std::back_inserter(parts), printable_json);
    return fmt::format("[{}]", fmt::join(parts, ","));
  }
  if (!json.is_object()) return json.dump();
  for (const auto& [key, value] : json.members())
    parts.push_back(printable_string(key) + ':' + printable_json(value));
  return fmt::format("{{{}}}", fmt::join(parts, ","));
}

}  // namespace

JsonValue parse_printable(std::string_view text) {
  const JsonValue json = JsonValue::parse(text);
  const bool is_safe =
      std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '\\'; });
  return is_safe ? json : JsonValue::parse(printable_json(json));
}

}  // namespace dicehall::client
