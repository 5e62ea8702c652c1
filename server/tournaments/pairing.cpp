#include "server/tournaments/pairing.hpp"

#include <algorithm>
#include <span>

#include "server/tournaments/matching.hpp"

namespace dicehall::tournaments {
namespace {

/// What a Swiss round has to allow for.
class History {
 public:
  explicit History(const Bracket& bracket)
      : meetings_(bracket.entrants.size(), std::vector<int>(bracket.entrants.size())),
        first_seats_(bracket.entrants.size()),
        rounds_(bracket.matches.empty() ? 0 : bracket.matches.back().round) {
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

  /// How many pairs who have not met can be made of these.
  std::size_t most_new_pairs(const std::vector<Place>& places) const {
    // Where each is a stranger to half of them, a round tour of strangers exists (Dirac's theorem).
    if (places.size() >= 2 * (rounds_ + 1)) return places.size() / 2;
    return most_pairs(places.size(), [&](std::size_t one, std::size_t other) {
      return meetings(places[one], places[other]) == 0;
    });
  }

 private:
  std::vector<std::vector<int>> meetings_;
  std::vector<int> first_seats_;  ///< Less second seats.
  std::size_t rounds_;
};

std::vector<Place> without(std::vector<Place> places, Place gone) {
  std::erase(places, gone);
  return places;
}

/// `order` has the best first.
Place choose_bye(const std::vector<Place>& order, const History& history, int rules_version) {
  const auto byes = [&](Place place) { return history.meetings(place, place); };
  const Place lowest = *std::ranges::min_element(order.rbegin(), order.rend(), {}, byes);
  if (rules_version < 2) return lowest;
  std::vector<Place> due(order.rbegin(), order.rend());
  std::erase_if(due, [&](Place place) { return byes(place) != byes(lowest); });
  return *std::ranges::max_element(
      due, {}, [&](Place place) { return history.most_new_pairs(without(order, place)); });
}

/// Gives `order` two by two. Only the size of a matching is asked for, so the pairs do not depend
/// on which one a version of the library finds.
std::vector<Place> pair_with_fewest_repeats(std::vector<Place> order, const History& history) {
  std::vector<Place> paired;
  while (!order.empty()) {
    const std::size_t most = history.most_new_pairs(order);
    const Place best = order.front();
    order.erase(order.begin());
    std::vector<Place> wanted = order;
    std::ranges::stable_sort(wanted, {},
                             [&](Place place) { return history.meetings(best, place); });
    const Place opponent = *std::ranges::find_if(wanted, [&](Place place) {
      const std::size_t is_new = history.meetings(best, place) == 0 ? 1 : 0;
      return is_new + history.most_new_pairs(without(order, place)) == most;
    });
    std::erase(order, opponent);
    paired.insert(paired.end(), {best, opponent});
  }
  return paired;
}

// The next two are version 1 of the rules, by which stored tournaments are replayed.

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

std::vector<Pair> swiss_round(const Bracket& bracket, int rules_version) {
  const History history(bracket);
  std::vector<Place> order;
  for (Place place = 0; place < bracket.entrants.size(); ++place) {
    if (bracket.entrants[place].is_in()) order.push_back(place);
  }
  const std::vector<int> points = bracket.half_points();
  std::ranges::stable_sort(order, std::greater(), [&](Place place) { return points[place]; });
  std::vector<Pair> pairs;
  if (order.size() % 2 == 1) {
    const Place idle = choose_bye(order, history, rules_version);
    pairs.push_back({idle, idle});
    std::erase(order, idle);
  }
  if (rules_version >= 2) {
    order = pair_with_fewest_repeats(order, history);
  } else if (int tries = 10'000; !pair_strangers(order, history, tries)) {
    pair_the_least_met(order, history);
  }
  for (std::size_t i = 0; i < order.size(); i += 2)
    pairs.push_back(history.seated(order[i], order[i + 1]));
  return pairs;
}

}  // namespace dicehall::tournaments
