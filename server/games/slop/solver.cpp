#include "server/games/slop/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kit/proofs/proof.hpp"
#include "server/games/slop/state_json.hpp"
#include "server/games/slop/totals.hpp"

namespace dicehall::slop {
namespace {

constexpr int squares = last_square.number;  // 0 to 99: a token on 100 has ended the game.
constexpr std::uint16_t positions = BestDecisions::positions;
// Two more entries stand for a game that is over, so that the sweep needs no special case.
constexpr std::uint16_t roller_has_won = positions;
constexpr std::uint16_t roller_has_lost = positions + 1;

/// The seats are alike, so a position is stored as the one to roll sees it.
std::uint16_t index_of(const State& state, Seat roller) {
  if (state.winner) return state.winner == roller ? roller_has_won : roller_has_lost;
  const int own = state.position(roller).number;
  const int other = state.position(Seat{1 - roller.index}).number;
  return static_cast<std::uint16_t>((own * squares + other) * 2 + (state.reversed ? 1 : 0));
}

State state_at(int index) {
  return {.positions = {Square{index / 2 / squares}, Square{index / 2 % squares}},
          .reversed = index % 2 == 1};
}

}  // namespace

Solved::Solved(Rules rules, const std::atomic<bool>& cancelled)
    : rules_(std::move(rules)), prospects_(positions + 2) {
  constexpr double settled = 1e-12;
  constexpr std::size_t max_outcomes_visited = 1'000'000'000;
  prospects_[roller_has_won].wins = prospects_[roller_has_lost].loses = 1;

  const std::vector<double> odds = odds_of_totals(rules_.dice);
  const std::vector<Outcome> outcomes = list_outcomes(cancelled);
  if (cancelled) return;
  for (std::size_t sweeps = max_outcomes_visited / outcomes.size(); sweeps > 0; --sweeps) {
    exact_ = improve(outcomes, odds) < settled;
    if (exact_ || cancelled) break;
  }
  for (int index = 0; index < positions && rules_.toggle; ++index) {
    State state = state_at(index);
    state.phase = Phase::decide;
    best_->toggles[index] = toggling_is_better(outcome_of(state));
  }
}

std::vector<Solved::Outcome> Solved::list_outcomes(const std::atomic<bool>& cancelled) const {
  std::vector<Outcome> outcomes;
  for (int index = 0; index < positions && !cancelled; ++index) {
    for (int total = rules_.dice; total <= die_faces * rules_.dice; ++total) {
      outcomes.push_back(outcome_of(after_rolling(rules_, state_at(index), total)));
    }
  }
  return outcomes;
}

Solved::Outcome Solved::outcome_of(const State& after_roll) const {
  // Without the toggle, the roll has passed the turn on already.
  const Seat opponent =
      after_roll.phase == Phase::roll ? after_roll.turn : rules_.after(after_roll.turn);
  const auto after = [&](Decision decision) {
    State state = after_roll;
    Events events;
    if (state.phase == Phase::decide) decide(rules_, state, decision, events);
    return index_of(state, opponent);
  };
  return {after(Decision::keep), after(Decision::toggle)};
}

/// One sweep, from the end of the board backwards, since that is where news comes from. Returns
/// the largest change.
double Solved::improve(const std::vector<Outcome>& outcomes, const std::vector<double>& odds) {
  double largest_change = 0;
  for (std::size_t index = positions; index-- > 0;) {
    Prospect prospect;
    for (std::size_t total = 0; total < odds.size(); ++total) {
      const Outcome outcome = outcomes[index * odds.size() + total];
      const Prospect& theirs =
          prospects_[toggling_is_better(outcome) ? outcome.toggled : outcome.kept];
      prospect.wins += odds[total] * theirs.loses;
      prospect.loses += odds[total] * theirs.wins;
    }
    const Prospect old = std::exchange(prospects_[index], prospect);
    largest_change = std::max(
        {largest_change, std::abs(prospect.wins - old.wins), std::abs(prospect.loses - old.loses)});
  }
  return largest_change;
}

bool Solved::toggling_is_better(Outcome outcome) const {
  constexpr double tie = 1e-12;
  return prospects_[outcome.toggled].lead() < prospects_[outcome.kept].lead() - tie;
}

Decision BestDecisions::in(const State& state) const {
  return toggles[index_of(state, state.turn)] ? Decision::toggle : Decision::keep;
}

Solution::Chances Solved::chances(const State& state) const {
  if (state.phase == Phase::over && !state.winner) return {0, 0};
  Seat roller = state.turn;
  std::uint16_t index = index_of(state, roller);
  if (state.phase == Phase::decide) {
    const Outcome outcome = outcome_of(state);
    roller = rules_.after(state.turn);
    index = toggling_is_better(outcome) ? outcome.toggled : outcome.kept;
  }
  const auto [wins, loses] = prospects_[index];
  return roller == Seat{0} ? Chances{wins, loses} : Chances{loses, wins};
}

Solution::Chances Solved::chances(const JsonValue& state) const {
  return chances(read_state(state));
}

}  // namespace dicehall::slop
