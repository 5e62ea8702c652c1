#include "server/games/slop/statistic.hpp"

#include "kit/proofs/proof.hpp"
#include "server/games/registry.hpp"

namespace dicehall::slop {
namespace {

Statistics::Kinds kinds_for(int dice) {
  Statistics::Kinds kinds = compiled_game("slop")->statistics;
  for (Statistics::Kind& kind : kinds) {
    if (!kind.labels.empty()) continue;
    for (int total = dice; total <= die_faces * dice; ++total)
      kind.labels.push_back(std::to_string(total));
  }
  return kinds;
}

}  // namespace

Statistics new_statistics(const Rules& rules) {
  static const auto kinds_by_dice = [] {
    std::array<Statistics::Kinds, max_dice + 1> all;
    for (int dice = 1; dice <= max_dice; ++dice) all.at(dice) = kinds_for(dice);
    return all;
  }();
  return {kinds_by_dice.at(rules.dice), rules.seats};
}

void observe(const Events& events, Statistics& statistics) {
  static const auto observers = [] {
    std::vector<Statistic> all;
    for (const auto& kind : compiled_game("slop")->statistics)
      all.push_back(Registered<Statistic>::at(kind.statistic));
    return all;
  }();
  for (const Event& event : events) {
    for (const Statistic observer : observers) observer(event, statistics);
  }
}

}  // namespace dicehall::slop
