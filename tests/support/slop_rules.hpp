#pragma once

#include "server/games/slop/options.hpp"
#include "server/shelf/shelf.hpp"
#include "tests/support/support.hpp"

namespace dicehall::slop {

inline Rules rules_with(const std::string& options, std::size_t seats = 2) {
  const GameType& type = built_in_game("slop");
  return read_options(
      {type, JsonValue::parse(type.create(json(options), seats)->options()), seats});
}

}  // namespace dicehall::slop
