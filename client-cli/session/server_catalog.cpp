#include "client-cli/session/server_catalog.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

std::string printable_string(std::string_view text) {
  return JsonWriter().value(printable(text)).take();
}

}  // namespace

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

Catalog printable_catalog(const JsonValue& message) {
  if (message["games"].items().empty()) message["games"].refuse("is empty");
  return Catalog(JsonValue::parse(printable_json(message)));
}

const GameDescription& game_named(const Catalog& catalog, std::string_view name) {
  if (const GameDescription* game = catalog.find(name)) return *game;
  std::vector<std::string> names;
  std::ranges::transform(catalog.games, std::back_inserter(names), &GameDescription::name);
  throw BadInput(fmt::format("the server has no game {}; it has: {}", in_quotes(name),
                             fmt::join(names, ", ")));
}

const std::string& strongest_strategy(const GameDescription& game) {
  const auto solved = std::ranges::find_if(game.strategies, &GameDescription::Strategy::solved);
  return (solved == game.strategies.end() ? game.strategies.front() : *solved).strategy;
}

}  // namespace dicehall::client
