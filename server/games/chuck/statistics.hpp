#pragma once

#include "server/games/chuck/events.hpp"
#include "server/games/statistics.hpp"

namespace dicehall::chuck {

/// The statistics of a new game, all at zero.
Statistics<Event> new_statistics(std::size_t seats);

}  // namespace dicehall::chuck
