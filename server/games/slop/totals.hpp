#pragma once

#include <vector>

#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

// For looking ahead, where only a roll's total matters.

/// The chance of each total, from the lowest up.
std::vector<double> odds_of_totals(int dice);

State after_rolling(const Rules& rules, State state, int total);

}  // namespace dicehall::slop
