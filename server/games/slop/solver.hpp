#pragma once

#include <bitset>
#include <vector>

#include "server/games/slop/rules.hpp"
#include "server/games/solution.hpp"

namespace dicehall::slop {

/// The best decision in each position of two-seat SLOP.
struct BestDecisions final : Policy {
  static constexpr int positions = 2 * last_square.number * last_square.number;

  /// Keeps on a tie.
  Decision in(const State& state) const;

  std::bitset<positions> toggles;
};

/// Two-seat SLOP, solved by value iteration. The moves come from the rules themselves.
///
/// Each seat makes the most of its chance of winning less its chance of losing, which also settles
/// boards where a game can go on for ever. The limit of 10,000 turns is left out.
class Solved final : public Solution {
 public:
  explicit Solved(Rules rules, const std::atomic<bool>& cancelled = false);

  Chances chances(const State& state) const;
  const BestDecisions& best_decisions() const { return *best_; }

  Chances chances(const JsonValue& state) const override;
  Chances opening_chances() const override { return chances(State{}); }
  bool is_exact() const override { return exact_; }
  std::shared_ptr<const Policy> policy() const override { return best_; }

 private:
  /// For the seat that is about to roll.
  struct Prospect {
    double wins = 0;
    double loses = 0;

    double lead() const { return wins - loses; }
  };

  /// The positions that one total can leave for the opponent.
  struct Outcome {
    std::uint16_t kept = 0;
    std::uint16_t toggled = 0;
  };

  std::vector<Outcome> list_outcomes(const std::atomic<bool>& cancelled) const;
  Outcome outcome_of(const State& after_roll) const;
  double improve(const std::vector<Outcome>& outcomes, const std::vector<double>& odds);
  bool toggling_is_better(Outcome outcome) const;

  Rules rules_;
  std::vector<Prospect> prospects_;
  std::shared_ptr<BestDecisions> best_ = std::make_shared<BestDecisions>();
  bool exact_ = false;
};

}  // namespace dicehall::slop
