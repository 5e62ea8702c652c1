#include "protocol/requests.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

template <class Asked>
AnyRequest read_one(const JsonValue& message) {
  return read_as<Asked>(message, Unknown::refused);
}

template <class>
struct Every;

template <class... Asked>
struct Every<std::variant<Asked...>> {
  static_assert(sizeof...(Asked) <= 64);
  static constexpr std::array types{Asked::type...};
  static constexpr std::array readers{&read_one<Asked>...};
};

using EveryRequest = Every<AnyRequest>;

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
  if (!name && !token && !code) json.refuse("needs a `name`, or a `token` to come back");
}

void request::Create::check(const JsonValue& json) const {
  if (!lineup.empty() && !bots.empty())
    json["lineup"].refuse("cannot be given together with `bots`");
  if (!players.empty() && !lineup.empty())
    json["players"].refuse("cannot be given together with `lineup`");
}

void request::History::check(const JsonValue& json) const {
  if (all && game) json["all"].refuse("cannot be given together with `game`");
}

std::optional<std::size_t> number_of_request(std::string_view type) {
  const auto* found = std::ranges::find(EveryRequest::types, type);
  if (found == EveryRequest::types.end()) return {};
  return found - EveryRequest::types.begin();
}

RequestId read_request_id(const JsonValue& message) {
  const auto id = message.find("id");
  return id ? RequestId(id->integer()) : std::nullopt;
}

AnyRequest read_request(const JsonValue& message) {
  const JsonValue type = message["type"];
  if (const auto number = number_of_request(type.text()))
    return EveryRequest::readers.at(*number)(message);
  type.refuse(fmt::format("is {}, but must be one of: {}", in_quotes(type.text()),
                          fmt::join(EveryRequest::types, ", ")));
}

TableId read_table_id(const JsonValue& json) {
  return TableId::read(json);
}

std::optional<std::string> read_entropy(const JsonValue& act_or_cause) {
  return read_as<std::optional<Entropy>>(act_or_cause.find("entropy").value_or(JsonValue()));
}

std::optional<std::string> read_seal(const JsonValue& act_or_cause) {
  return read_as<std::optional<Seal>>(act_or_cause.find("seal").value_or(JsonValue()));
}

}  // namespace dicehall
