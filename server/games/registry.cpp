#include "server/games/registry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "server/games/built_in_catalog.hpp"

namespace dicehall {

std::span<const GameType> compiled_games() {
  static const std::vector<GameType> types = [] {
    std::vector<GameType> all;
    for (const GameDescription& game : built_in_catalog().games)
      all.emplace_back(game, Registered<GameCode>::at(game.name));
    return all;
  }();
  return types;
}

const GameType* compiled_game(std::string_view name) {
  const auto found = std::ranges::find(compiled_games(), name, &GameType::name);
  return found == compiled_games().end() ? nullptr : &*found;
}

void require_strategy(const GameType& type, std::string_view strategy, std::size_t seats,
                      std::string_view field) {
  if (const auto* known = type.strategy(strategy)) {
    if (!known->seats || std::cmp_equal(known->seats->value, seats)) return;
    throw Refusal(ErrorCode::bad_request,
                  fmt::format("`{}` names {}, which plays only with {} seats", field, strategy,
                              known->seats == 2 ? "two" : std::to_string(known->seats->value)));
  }
  std::vector<std::string_view> names;
  names.reserve(type.strategies.size());
  for (const auto& one : type.strategies) names.emplace_back(one.strategy);
  throw Refusal(ErrorCode::bad_request,
                fmt::format("`{}` names {}, but the strategies for {} are: {}", field,
                            in_quotes(strategy), type.name, fmt::join(names, ", ")));
}

}  // namespace dicehall
