#include "server/games/slop/totals.hpp"

#include "kit/proofs/proof.hpp"

namespace dicehall::slop {

std::vector<double> odds_of_totals(int dice) {
  std::vector<double> odds{1};
  for (int die = 0; die < dice; ++die) {
    std::vector<double> with_one_more(odds.size() + die_faces - 1);
    for (std::size_t total = 0; total < odds.size(); ++total) {
      for (int face = 0; face < die_faces; ++face)
        with_one_more[total + face] += odds[total] / die_faces;
    }
    odds = std::move(with_one_more);
  }
  return odds;
}

State after_rolling(const Rules& rules, State state, int total) {
  std::vector<int> dice(rules.dice, total / rules.dice);
  for (int die = 0; die < total % rules.dice; ++die) ++dice[die];
  Events events;
  roll(rules, state, std::move(dice), events);
  return state;
}

State after_next_roll(const Rules& rules, State state, Decision decision, int total) {
  state.turns_played = 0;  // So that the limit on turns does not cut the look ahead short.
  Events events;
  decide(rules, state, decision, events);
  return after_rolling(rules, state, total);
}

}  // namespace dicehall::slop
