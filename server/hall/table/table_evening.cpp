// What a Table adds to its evening's running score.

#include <algorithm>
#include <map>

#include "server/hall/table/table.hpp"

namespace dicehall {

std::optional<Evening> Table::evening() const {
  if (!evening_) return {};
  Evening evening = over() ? evening_after() : *evening_;
  for (message::Tally& tally : evening.scores)
    tally.name = name_of(tally.player).value_or(tally.name);
  return evening;
}

Evening Table::evening_after() const {
  Evening evening = evening_ ? *evening_ : Evening();
  const bool counts = over() && outcome()->is_decided();
  evening.games += counts ? 1 : 0;
  std::vector<message::Tally>& scores = evening.scores;
  std::map<PlayerId, bool> has_won;
  for (const Seat seat : seats()) {
    const auto& who = occupant(seat);
    if (!who || (who->is_house() && !counts)) continue;
    has_won[who->player] |= counts && std::ranges::count(outcome()->winners, seat) != 0;
    if (std::ranges::count(scores, who->player, &message::Tally::player) == 0)
      scores.push_back({{who->player, who->is_house() ? "House" : who->name}});
  }
  for (message::Tally& tally : scores) {
    if (!counts || !has_won.contains(tally.player)) continue;
    ++tally.games;
    tally.wins += has_won.at(tally.player) ? 1 : 0;
  }
  std::ranges::stable_sort(scores, std::greater(), &message::Tally::wins);
  for (auto tally = scores.end(); scores.size() > message::max_tallies;) {
    if (!has_won.contains((--tally)->player)) tally = scores.erase(tally);
  }
  return evening;
}

}  // namespace dicehall
