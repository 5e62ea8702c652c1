#include "server/games/slop/statistics.hpp"

#include "common/proofs/proof.hpp"

namespace dicehall::slop {
namespace {

using Kind = Statistic<Event>;
using MaybeCount = std::optional<Kind::Count>;

Kind totals_rolled(int dice) {
  std::vector<std::string> totals;
  for (int total = dice; total <= die_faces * dice; ++total)
    totals.push_back(std::to_string(total));
  return {"rolled", totals, [dice](const Event& event) -> MaybeCount {
            const auto* rolled = std::get_if<Rolled>(&event);
            if (rolled == nullptr) return {};
            return Kind::Count{rolled->seat, static_cast<std::size_t>(rolled->total - dice)};
          }};
}

Kind paths_traversed() {
  return {"traversed", {"up", "down"}, [](const Event& event) -> MaybeCount {
            const auto* traversed = std::get_if<Traversed>(&event);
            if (traversed == nullptr) return {};
            return Kind::Count{traversed->seat, traversed->path.goes_down() ? 1U : 0U};
          }};
}

/// A new statistic is a function like those above and an entry here.
std::vector<Kind> kinds_for(int dice) {
  return {totals_rolled(dice), paths_traversed()};
}

}  // namespace

Statistics<Event> new_statistics(const Rules& rules) {
  static const auto kinds_by_dice = [] {
    std::array<std::vector<Kind>, max_dice + 1> all;
    for (int dice = 1; dice <= max_dice; ++dice) all.at(dice) = kinds_for(dice);
    return all;
  }();
  return {kinds_by_dice.at(rules.dice), rules.seats};
}

}  // namespace dicehall::slop
