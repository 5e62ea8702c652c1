#include "server/games/slop/strategy.hpp"
#include "server/games/slop/totals.hpp"

namespace dicehall::slop {
namespace {

double next_seats_mean_square(const Situation& situation, Decision decision) {
  const Rules& rules = situation.rules;
  double mean = 0;
  int total = rules.dice;
  for (const double odds : odds_of_totals(rules.dice)) {
    mean += odds * after_next_roll(rules, situation.state, decision, total++)
                       .position(rules.after(situation.state.turn))
                       .number;
  }
  return mean;
}

/// A heuristic for any number of seats: toggles if that leaves the next seat further back, on
/// average, after its roll.
Decision decide_to_spoil(const Situation& situation) {
  return next_seats_mean_square(situation, Decision::toggle) <
                 next_seats_mean_square(situation, Decision::keep)
             ? Decision::toggle
             : Decision::keep;
}

const Registered<Strategy> spoiler("spoiler", decide_to_spoil);

}  // namespace
}  // namespace dicehall::slop
