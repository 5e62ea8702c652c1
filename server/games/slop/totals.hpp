#pragma once

#include <vector>

#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

// For looking ahead, where only a roll's total matters.

/// The chance of each total, from the lowest up.
std::vector<double> odds_of_totals(int dice);

State after_rolling(const Rules& rules, State state, int total);

/// Where the next seat ends up, after this decision and its own roll.
Square next_square(const Rules& rules, State state, Decision decision, int total);

}  // namespace dicehall::slop
