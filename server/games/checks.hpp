#pragma once

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"
#include "protocol/refusal.hpp"
#include "server/games/game.hpp"

namespace dicehall {

/// Refuses an action that is not among `allowed`, saying what is.
inline void require_allowed(const Action& action, const std::vector<std::string_view>& allowed) {
  if (std::ranges::count(allowed, action.name) != 0) return;
  throw Refusal(ErrorCode::illegal_action,
                fmt::format("{} is not allowed now; you may: {}", in_quotes(action.name),
                            fmt::join(allowed, ", ")));
}

inline void invariant(bool holds, const char* statement) {
  if (!holds) throw std::logic_error(fmt::format("it no longer holds that {}", statement));
}

}  // namespace dicehall
