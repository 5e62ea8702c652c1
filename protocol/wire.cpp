#include "protocol/wire.hpp"

#include <fmt/ranges.h>

namespace dicehall {

std::optional<JsonValue> WireReader::find(const JsonValue& object, std::string_view name,
                                          bool may_be_absent) {
  return may_be_absent ? object.find(name) : object[name];
}

void WireReader::refuse_word(const JsonValue& json, std::span<const std::string_view> words) {
  json.refuse(fmt::format(R"(must be "{}" or "{}")",
                          fmt::join(words.begin(), words.end() - 1, R"(", ")"), words.back()));
}

}  // namespace dicehall
