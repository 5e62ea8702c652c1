#pragma once

#include <vector>

#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

// For looking ahead, where only a roll's total matters.

/// The chance of each total, from the lowest up.
std::vector<double> odds_of_totals(int dice);

State after_rolling(const Rules& rules, State state, int total);

/// The position after this decision and the next seat's roll.
State after_next_roll(const Rules& rules, State state, Decision decision, int total);

}  // namespace dicehall::slop
