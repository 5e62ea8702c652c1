#include "client-cli/table/new_table.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/table/parameter.hpp"
#include "common/files/text_file.hpp"
#include "common/text/text.hpp"
#include "kit/proofs/proof.hpp"

namespace dicehall::client {
namespace {

JsonValue read_option(const GameDescription& game, const std::string& name,
                      const std::string& typed) {
  std::vector<std::string> names;
  for (const Parameter& option : options_of(game)) {
    if (option.name == name) return option.read(typed);
    names.push_back(option.name);
  }
  if (names.empty()) throw BadInput(game.title + " has no options");
  throw BadInput(fmt::format("{} has no option {}; it has: {}", game.title, in_quotes(name),
                             fmt::join(names, ", ")));
}

/// Returns whether the house has every seat but one.
bool write_seats(JsonWriter& json, const NewTable& table, const GameDescription& game) {
  if (!table.lineup.empty()) {
    json.field("lineup", table.lineup);
    return std::ranges::count(table.lineup, std::optional<std::string>()) == 1;
  }
  std::vector<std::string> bots;
  bots.reserve(table.bots.size());
  for (const std::string& bot : table.bots) bots.push_back(printable(bot));
  std::optional<std::int64_t> seats = table.seats;
  if (bots.empty() && table.against_house) {
    seats = seats.value_or(std::clamp<std::size_t>(2, game.min_seats, game.max_seats));
    bots.assign(*seats - 1, game.strategies.front().strategy);
  }
  if (!seats && !bots.empty() && !game.drop_in) seats = std::max(bots.size() + 1, game.min_seats);
  json.field("bots", bots).optional_field("seats", seats);
  return seats == std::ssize(bots) + 1;
}

}  // namespace

void write_options(JsonWriter& json, const GivenOptions& options, const GameDescription& game) {
  json.key("options").begin_object();
  for (const auto& [name, given] : options) {
    try {
      json.field(name, read_option(game, name, given.typed));
    } catch (const BadInput& bad) {
      throw BadInput(given.source + ": " + bad.what());
    }
  }
  json.end_object();
}

TableRequest NewTable::request() const {
  const auto fields = [table = *this, key = fresh_entropy()](JsonWriter& json,
                                                             const Catalog& catalog) {
    const GameDescription& described = game_named(catalog, table.game);
    json.field("game", described.name).field("key", key).field("private", !table.is_listed);
    const bool keeps_nobody_waiting = write_seats(json, table, described);
    if (table.turn_seconds || keeps_nobody_waiting)
      json.field("turn_seconds", table.turn_seconds.value_or(0));
    write_options(json, table.options, described);
    if (table.practice.seed || !table.practice.scripts.empty())
      json.field("practice", table.practice);
  };
  return {"create", fields, places};
}

}  // namespace dicehall::client
