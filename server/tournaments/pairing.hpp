#pragma once

#include <vector>

#include "server/tournaments/bracket.hpp"

// Who meets whom. A log is checked against these, so to change one is to change the rules' version.

namespace dicehall::tournaments {

/// In the order of their seats. A bye has the same place twice.
using Pair = std::array<Place, 2>;

/// One round, from 0, of everyone against everyone, by the circle method. Over all the rounds, each
/// has the first seat in half their pairs, give or take one.
std::vector<Pair> round_robin_round(std::size_t entrants, std::size_t round);

/// The next round among those who are still in, with as few pairs that have met before as can be.
/// Within that, any bye goes to the lowest of those who have had the fewest, and from the top down
/// each meets the nearest in points whom they have met least.
std::vector<Pair> swiss_round(const Bracket& bracket, int rules_version);

}  // namespace dicehall::tournaments
