#include "server/games/built_in_catalog.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/containers/embedded.hpp"
#include "common/json/json_schema.hpp"

namespace dicehall {

Embedded description_files();

namespace {

JsonValue table_events() {
  return JsonValue::parse(description_files().at("protocol/table_events.json"));
}

/// An argument stands beside these, in `act`, in `cause` or in a snapshot.
constexpr auto reserved_fields = std::to_array<std::string_view>(
    {"type", "id", "table", "action", "step", "entropy", "seal", "seat", "timeout", "seq"});

void check_arguments(const GameDescription::ActionKind& action) {
  for (const auto& [name, schema] : action.arguments) {
    if (std::ranges::count(reserved_fields, name) != 0)
      schema.refuse("has the name of one of the protocol's own fields; choose another");
    if (schema.find("items") && !schema.find("maxItems")) schema.refuse("needs `maxItems`");
  }
}

void check_options(const JsonValue& options) {
  for (const auto& [name, schema] : options["properties"].members()) {
    schema["title"].text();
    if (const auto usual = schema.find("default")) require_fit(*usual, schema);
  }
}

void check_events(const JsonValue& events) {
  const auto of_any_table = table_events().items();
  for (const JsonValue& event : events.items()) {
    if (std::ranges::any_of(of_any_table, [&](auto& own) { return own["type"] == event["type"]; }))
      event["type"].refuse("is " + event["type"].dump() + ", which every table has already");
    event["fields"].members();
  }
}

JsonValue read_description(std::string_view path, std::string_view text) try {
  return complete_description(text);
} catch (const JsonError& error) {
  throw std::logic_error(fmt::format("{}: {}", path, error.what()));
}

}  // namespace

JsonValue complete_description(std::string_view text) {
  auto json = nlohmann::ordered_json::parse(JsonValue::parse(text).dump());
  auto& strategies = json["strategies"];
  const auto is_random = [](const auto& one) {
    return one.contains("strategy") && one["strategy"] == "random";
  };
  if (strategies.is_null() ||
      (strategies.is_array() && std::ranges::none_of(strategies, is_random)))
    strategies.push_back(
        {{"strategy", "random"}, {"description", "Makes any move."}, {"blind", true}});
  JsonValue entry = JsonValue::parse(json.dump());
  const GameDescription game(entry, Unknown::refused);
  if (game.rated && (game.drop_in || game.min_seats > 2 || game.max_seats < 2))
    entry["rated"].refuse("needs a game for two fixed seats");
  // Whoever sat down would see what the last occupant had.
  if (game.cups && game.drop_in) entry["cups"].refuse("need fixed seats");
  std::ranges::for_each(game.actions, check_arguments);
  if (const auto options = entry.find("options")) check_options(*options);
  if (const auto events = entry.find("events")) check_events(*events);
  return entry;
}

message::Games games_message(std::vector<JsonValue> descriptions) {
  std::ranges::sort(descriptions, {}, [](const JsonValue& game) {
    return std::pair(game.find("order") ? game["order"].integer() : INT64_MAX, game["game"].text());
  });
  message::Games written;
  written.games.text = JsonWriter().value(descriptions).take();
  written.events.text = table_events().dump();
  return written;
}

const Catalog& built_in_catalog() {
  static const Catalog catalog = [] {
    std::vector<JsonValue> games;
    for (const auto& [path, text] : description_files()) {
      if (path.ends_with("game.json")) games.push_back(read_description(path, text));
    }
    return Catalog(JsonValue::of(games_message(games)));
  }();
  return catalog;
}

}  // namespace dicehall
