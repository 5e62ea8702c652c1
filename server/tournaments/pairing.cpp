#include "server/tournaments/pairing.hpp"

#include <algorithm>
#include <span>

namespace dicehall::tournaments {
namespace {

/// What a Swiss round has to allow for.
class History {
 public:
  explicit History(const Bracket& bracket)
      : meetings_(bracket.entrants.size(), std::vector<int>(bracket.entrants.size())),
        first_seats_(bracket.entrants.size()) {
    for (const Match& match : bracket.matches) {
      const auto [one, other] = match.places;
      ++meetings_[one][other];
      ++meetings_[other][one];
      ++first_seats_[one];
      --first_seats_[other];
    }
  }

  /// With oneself, for byes.
  int meetings(Place one, Place other) const { return meetings_[one][other]; }
  Pair seated(Place one, Place other) const {
    return first_seats_[one] <= first_seats_[other] ? Pair{one, other} : Pair{other, one};
  }

 private:
  std::vector<std::vector<int>> meetings_;
  std::vector<int> first_seats_;  ///< Less second seats.
};

/// Reorders `order` so that each two in it have not met, moving the best as little as it can. If it
/// fails, or runs out of `tries`, the order is as it was.
bool pair_strangers(std::span<Place> order, const History& history,
                    int& tries) {  // NOLINT(misc-no-recursion)
  if (order.empty()) return true;
  const auto second = order.begin() + 1;
  for (auto other = second; other != order.end() && tries > 0; ++other) {
    if (history.meetings(order.front(), *other) != 0) continue;
    --tries;
    std::rotate(second, other, other + 1);
    if (pair_strangers(order.subspan(2), history, tries)) return true;
    std::rotate(second, second + 1, other + 1);
  }
  return false;
}

/// For when some must meet again.
void pair_the_least_met(std::span<Place> order, const History& history) {
  for (auto one = order.begin(); one != order.end(); one += 2) {
    const auto other = std::ranges::min_element(
        one + 1, order.end(), {}, [&](Place place) { return history.meetings(*one, place); });
    std::rotate(one + 1, other, other + 1);
  }
}

}  // namespace

std::vector<Pair> round_robin_round(std::size_t entrants, std::size_t round) {
  const std::size_t places = entrants + entrants % 2;
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < places / 2; ++i) {
    const Place one = (round + i) % (places - 1);
    const Place other = i == 0 ? places - 1 : (round + places - 1 - i) % (places - 1);
    if (other >= entrants) continue;
    pairs.push_back((one < other) == ((one + other) % 2 == 0) ? Pair{one, other}
                                                              : Pair{other, one});
  }
  return pairs;
}

std::vector<Pair> swiss_round(const Bracket& bracket) {
  const History history(bracket);
  std::vector<Place> order;
  for (Place place = 0; place < bracket.entrants.size(); ++place) {
    if (bracket.entrants[place].is_in()) order.push_back(place);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [points = bracket.half_points()](Place place) { return points[place]; });
  std::vector<Pair> pairs;
  if (order.size() % 2 == 1) {
    const Place idle =
        *std::ranges::min_element(order.rbegin(), order.rend(), {},
                                  [&](Place place) { return history.meetings(place, place); });
    pairs.push_back({idle, idle});
    std::erase(order, idle);
  }
  if (int tries = 10'000; !pair_strangers(order, history, tries))
    pair_the_least_met(order, history);
  for (std::size_t i = 0; i < order.size(); i += 2)
    pairs.push_back(history.seated(order[i], order[i + 1]));
  return pairs;
}

}  // namespace dicehall::tournaments
