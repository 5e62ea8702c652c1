#pragma once

#include <map>
#include <string>

#include "kit/reports/narration.hpp"
#include "server/games/guarded_game.hpp"

namespace dicehall {

/// Reviews the decisions of a solvable game as it is replayed, against perfect play.
class DecisionCosts {
 public:
  /// Takes every update, once `game` has played it. For a costly decision, it gives a line with
  /// the position.
  std::string judge(const GuardedGame& game, const JsonValue& update, const Narrator& narrator);
  /// A line for each who has decided.
  std::string totals() const;

 private:
  std::shared_ptr<const Solution> solution_;
  std::optional<JsonValue> state_;
  std::map<std::pair<std::size_t, std::string>, PlayedOut::GivenAway>
      given_away_;  ///< By seat and name.
};

}  // namespace dicehall
