#include "tools/replay/decision_costs.hpp"

#include <utility>

#include <fmt/format.h>

#include "common/text/count_of.hpp"
#include "protocol/messages.hpp"

namespace dicehall {

std::string DecisionCosts::judge(const GuardedGame& game, const JsonValue& update,
                                 const Narrator& narrator) {
  constexpr double least_cost_told = 0.01;
  const auto position = std::exchange(state_, update["state"]);
  const auto cause = update.find("cause");
  if (!position || !cause || read_as<message::Update>(update).has_roll() ||
      !game.ask(&Game::is_solvable))
    return "";
  if (!solution_) solution_ = game.ask(&Game::puzzle).solve(false);

  const Seat seat = Seat::read((*cause)["seat"]);
  const double before = solution_->chances(*position).at(seat.index);
  const double after = solution_->chances(update["state"]).at(seat.index);
  const std::string name = (cause->find("timeout") ? "The clock for " : "") + narrator.name(seat);
  given_away_[{seat.index, name}].add(before, after);
  if (before - after < least_cost_told) return "";
  return fmt::format("  That gave away {:.1f} points of winning chance, at {}\n",
                     100 * (before - after), position->dump());
}

std::string DecisionCosts::totals() const {
  std::string lines;
  for (const auto& [who, given_away] : given_away_) {
    lines += fmt::format("{} gave away {:.1f} points of winning chance in {}.\n", who.second,
                         100 * given_away.chance, count_of(given_away.decisions, "decision"));
  }
  return lines;
}

}  // namespace dicehall
