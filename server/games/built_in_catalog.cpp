#include "server/games/built_in_catalog.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include "common/json/json_schema.hpp"

namespace dicehall {
namespace {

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
  const auto of_any_table = JsonValue::parse(table_events_file()).items();
  for (const JsonValue& event : events.items()) {
    if (std::ranges::any_of(of_any_table, [&](auto& own) { return own["type"] == event["type"]; }))
      event["type"].refuse("is one that every table has already");
    event["fields"].members();
  }
}

JsonValue read_description(const DescriptionFile& file) try {
  JsonValue entry = JsonValue::parse(file.text);
  check_description(entry);
  return entry;
} catch (const JsonError& error) {
  throw std::logic_error(fmt::format("server/games/{}: {}", file.path, error.what()));
}

}  // namespace

void check_description(const JsonValue& entry) {
  const GameDescription game(entry, Unknown::refused);
  if (game.rated && (game.drop_in || game.min_seats > 2 || game.max_seats < 2))
    entry["rated"].refuse("needs a game for two fixed seats");
  std::ranges::for_each(game.actions, check_arguments);
  if (const auto options = entry.find("options")) check_options(*options);
  if (const auto events = entry.find("events")) check_events(*events);
}

const message::Games& built_in_games() {
  static const message::Games all = [] {
    std::vector<JsonValue> games;
    std::ranges::transform(description_files(), std::back_inserter(games), read_description);
    std::ranges::stable_sort(games, {}, [](const JsonValue& game) {
      return game.find("order") ? game["order"].integer() : INT64_MAX;
    });
    message::Games written;
    written.games.text = JsonWriter().value(games).take();
    written.events.text = JsonValue::parse(table_events_file()).dump();
    return written;
  }();
  return all;
}

const Catalog& built_in_catalog() {
  static const Catalog catalog(JsonValue::of(built_in_games()));
  return catalog;
}

}  // namespace dicehall
