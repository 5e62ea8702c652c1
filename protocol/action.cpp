#include "protocol/action.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "protocol/refusal.hpp"

namespace dicehall {
namespace {

[[noreturn]] void refuse_argument(const Action& action, std::string_view key) {
  constexpr std::size_t max_characters = 40;
  throw Refusal(ErrorCode::bad_request, fmt::format("`{}` is not a known field of the action {}",
                                                    printable(key, max_characters), action.name));
}

}  // namespace

Action Action::read(const JsonValue& object, std::initializer_list<std::string_view> reserved) {
  Action action{object["action"].text()};
  for (const auto& [key, value] : object.members()) {
    if (key == "action" || std::ranges::find(reserved, key) != reserved.end()) continue;
    if (value.is_text()) {
      action.arguments.emplace(key, value.text());
    } else if (value.is_integer()) {
      action.arguments.emplace(key, value.integer());
    } else {
      value.refuse("is no argument of an action: those are strings or whole numbers");
    }
  }
  return action;
}

void Action::write_fields(JsonWriter& json) const {
  json.field("action", name);
  for (const auto& [key, argument] : arguments) {
    json.key(key);
    std::visit([&](const auto& value) { json.value(value); }, argument);
  }
}

void Action::take_no_argument() const {
  if (!arguments.empty()) refuse_argument(*this, arguments.begin()->first);
}

const Action::Argument& Action::only_argument(std::string_view key) const {
  for (const auto& [other, value] : arguments) {
    if (other != key) refuse_argument(*this, other);
  }
  if (arguments.empty()) throw Refusal(ErrorCode::bad_request, fmt::format("`{}` is missing", key));
  return arguments.begin()->second;
}

}  // namespace dicehall
