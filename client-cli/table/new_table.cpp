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
bool choose_seats(request::Create& create, const NewTable& table, const GameDescription& game) {
  if (!table.lineup.empty()) {
    create.lineup.assign(table.lineup.begin(), table.lineup.end());
    return std::ranges::count(table.lineup, std::optional<std::string>()) == 1;
  }
  std::vector<std::string>& bots = create.bots;
  for (const std::string& bot : table.bots) bots.push_back(printable(bot));
  std::optional<std::int64_t> seats = table.seats;
  if (bots.empty() && table.against_house) {
    seats = seats.value_or(std::clamp<std::size_t>(2, game.min_seats, game.max_seats));
    bots.assign(*seats - 1, game.strategies.front().strategy);
  }
  if (!seats && !bots.empty() && !game.drop_in) seats = std::max(bots.size() + 1, game.min_seats);
  create.seats = seats;
  return seats == std::ssize(bots) + 1;
}

/// One game's table would take any other number for a 1.
void require_faces(const Practice& practice, const GameDescription& game) {
  for (const std::vector<int>& faces : practice.scripts) {
    for (const int face : faces) {
      if (face > game.most_sides())
        throw BadInput(
            fmt::format("--script has {}, but a die shows 1 to {}", face, game.most_sides()));
    }
  }
}

}  // namespace

JsonValue options_json(const GivenOptions& options, const GameDescription& game) {
  JsonWriter json;
  json.begin_object();
  for (const auto& [name, given] : options) {
    try {
      json.field(name, read_option(game, name, given.typed));
    } catch (const BadInput& bad) {
      throw BadInput(given.source + ": " + bad.what());
    }
  }
  return JsonValue::parse(json.end_object().take());
}

TableRequest NewTable::request() const {
  const auto make = [table = *this, key = CreationKey{fresh_entropy()}](const Catalog& catalog) {
    const GameDescription& described = game_named(catalog, table.game);
    request::Create create{.game = described.name,
                           .options = options_json(table.options, described),
                           .private_ = !table.is_listed,
                           .key = key};
    const bool keeps_nobody_waiting = choose_seats(create, table, described);
    if (table.turn_seconds || keeps_nobody_waiting)
      create.turn_seconds = table.turn_seconds.value_or(0);
    require_faces(table.practice, described);
    if (table.practice.seed || !table.practice.scripts.empty()) create.practice = table.practice;
    return create;
  };
  return {request::Create::type, make, places};
}

}  // namespace dicehall::client
