#include "protocol/requests.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

constexpr auto request_types = []<class... Asked>(std::type_identity<std::variant<Asked...>>) {
  return std::array{Asked::type...};
}(std::type_identity<request::Any>());
static_assert(request_types.size() <= 64);

}  // namespace

CreationKey CreationKey::read(const JsonValue& json) {
  if (!is_plain_text(json.text(), 128)) json.refuse("must be 1 to 128 printable characters");
  return {json.text()};
}

ListCursor ListCursor::read(const JsonValue& json) {
  const auto id = parse(json.text());
  if (!id) json.refuse("must be the `next` of an earlier answer");
  return {*id};
}

void request::Hello::check(const JsonValue& json) const {
  if (code && token) json["code"].refuse("cannot be given together with `token`");
  if (jwt && (token || code)) json["jwt"].refuse("cannot be given together with `token` or `code`");
  if (!name && !token && !code && !jwt) json.refuse("needs a `name`, or a `token` to come back");
}

void request::Create::check(const JsonValue& json) const {
  if (!lineup.empty() && !bots.empty())
    json["lineup"].refuse("cannot be given together with `bots`");
  if (!players.empty() && !lineup.empty())
    json["players"].refuse("cannot be given together with `lineup`");
}

void request::Rematch::check(const JsonValue& json) const {
  if (!game && (seats || options || !bots.empty() || turn_seconds))
    json.refuse("needs a `game` to change anything");
}

void request::History::check(const JsonValue& json) const {
  if (all && game) json["all"].refuse("cannot be given together with `game`");
}

std::optional<std::size_t> number_of_request(std::string_view type) {
  const auto* found = std::ranges::find(request_types, type);
  if (found == request_types.end()) return {};
  return found - request_types.begin();
}

RequestId read_request_id(const JsonValue& message) {
  const auto id = message.find("id");
  return id ? RequestId(id->integer()) : std::nullopt;
}

request::Any read_request(const JsonValue& message) {
  if (auto asked = read_one_of<request::Any>(message, Unknown::refused)) return std::move(*asked);
  const JsonValue type = message["type"];
  type.refuse(fmt::format("is {}, but must be one of: {}", in_quotes(type.text()),
                          fmt::join(request_types, ", ")));
}

}  // namespace dicehall
