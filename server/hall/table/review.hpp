#pragma once

#include <string>
#include <vector>

#include "protocol/messages.hpp"
#include "server/games/solution.hpp"

namespace dicehall {

/// How a finished game got to its end: every action's effect on the chances, put down to luck if
/// dice fell, and otherwise to the seat that chose it. `is_house` is as the game ended.
message::Analysis review_of(TableId table, const Solution& solution, std::array<bool, 2> is_house,
                            const std::vector<std::string>& log);

}  // namespace dicehall
