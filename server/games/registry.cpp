#include "server/games/registry.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "protocol/refusal.hpp"
#include "server/games/chuck/game.hpp"
#include "server/games/slop/game.hpp"

namespace dicehall {

std::span<const GameType> game_types() {
  static const std::array types{
      slop::game_type(),
      chuck::game_type(),
  };
  return types;
}

const GameType& game_type(std::string_view name) {
  std::vector<std::string_view> names;
  for (const GameType& type : game_types()) {
    if (type.name == name) return type;
    names.push_back(type.name);
  }
  throw Refusal(ErrorCode::bad_request, fmt::format("`game` is {}, but must be one of: {}",
                                                    in_quotes(name), fmt::join(names, ", ")));
}

void require_strategy(const GameType& type, std::string_view strategy, std::size_t seats,
                      std::string_view field) {
  if (seats != 2 && std::ranges::count(type.solved_strategies, strategy) != 0) {
    throw Refusal(ErrorCode::bad_request,
                  fmt::format("`{}` names {}, which plays only with two seats", field, strategy));
  }
  if (std::ranges::count(type.strategies, strategy) != 0) return;
  throw Refusal(ErrorCode::bad_request,
                fmt::format("`{}` names {}, but the strategies for {} are: {}", field,
                            in_quotes(strategy), type.name, fmt::join(type.strategies, ", ")));
}

}  // namespace dicehall
