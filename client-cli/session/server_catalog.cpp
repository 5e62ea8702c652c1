#include "client-cli/session/server_catalog.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {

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
