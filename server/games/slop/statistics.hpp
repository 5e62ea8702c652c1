#pragma once

#include "server/games/slop/rules.hpp"
#include "server/games/statistics.hpp"

namespace dicehall::slop {

/// The statistics of a new game, all at zero.
Statistics<Event> new_statistics(const Rules& rules);

}  // namespace dicehall::slop
