#pragma once

#include "common/containers/registered.hpp"
#include "server/games/slop/rules.hpp"
#include "server/games/statistics.hpp"

namespace dicehall::slop {

/// Counts what it cares for in an event. Each has a file in statistics/, and a line in game.json.
using Statistic = void (*)(const Event& event, Statistics& statistics);

/// Those of a new game, all at zero. One without labels in game.json has a label for each total.
Statistics new_statistics(const Rules& rules);

void observe(const Events& events, Statistics& statistics);

}  // namespace dicehall::slop
