#include "protocol/action.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/refusal.hpp"

namespace dicehall {

Action Action::read_among(const JsonValue& object, std::span<const std::string_view> reserved) {
  Action action{object["action"].text()};
  for (const auto& [key, value] : object.members()) {
    if (key == "action" || std::ranges::find(reserved, key) != reserved.end()) continue;
    for (const JsonValue& part : value.is_array() ? value.items() : std::vector{value}) {
      if (part.is_text() || part.is_integer() || part.is_boolean()) continue;
      part.refuse(
          "is no argument of an action: those are strings, whole numbers, true or false, or lists "
          "of them");
    }
    action.arguments.emplace(key, value);
  }
  return action;
}

void Action::write_fields(JsonWriter& json) const {
  json.field("action", name);
  for (const auto& [key, argument] : arguments) json.field(key, argument);
}

const JsonValue& Action::operator[](std::string_view key) const {
  const auto found = arguments.find(key);
  if (found == arguments.end())
    throw Refusal(ErrorCode::bad_request, fmt::format("`{}` is missing", key));
  return found->second;
}

}  // namespace dicehall
