#include "server/tournaments/pairing.hpp"

#include <numeric>
#include <random>

#include "server/tournaments/matching.hpp"
#include "tests/support/support.hpp"

namespace dicehall::tournaments {
namespace {

/// Of the items whose bits are set in `left`.
std::size_t most_pairs_by_trial(unsigned left, const auto& may_pair) {  // NOLINT(misc-no-recursion)
  if (left == 0) return 0;
  const auto one = static_cast<std::size_t>(std::countr_zero(left));
  left &= left - 1;
  std::size_t most = most_pairs_by_trial(left, may_pair);
  for (std::size_t other = one + 1; left >> other != 0; ++other) {
    if ((left >> other & 1U) != 0 && may_pair(one, other))
      most = std::max(most, 1 + most_pairs_by_trial(left ^ 1U << other, may_pair));
  }
  return most;
}

/// Swiss rounds of one game each, with results by chance.
class SwissByChance {
 public:
  SwissByChance(std::size_t entrants, unsigned seed)
      : bracket{std::vector<Entrant>(entrants)}, random_(seed) {}

  std::size_t meetings(Place one, Place other) const {
    return std::ranges::count_if(bracket.matches, [&](const Match& match) {
      return std::minmax(match.places[0], match.places[1]) == std::minmax(one, other);
    });
  }

  /// Gives the number of pairs who had met, and of byes that were not the first.
  std::size_t play(const std::vector<Pair>& pairs) {
    std::size_t repeats = 0;
    ++round_;
    for (const Pair& pair : pairs) {
      repeats += meetings(pair[0], pair[1]) == 0 ? 0 : 1;
      const int won = pair[0] == pair[1] || random_() % 2 == 0 ? 2 : 0;
      bracket.matches.push_back({round_, pair, {}, Result{{won, 2 - won}}});
    }
    return repeats;
  }

  Bracket bracket;

 private:
  std::mt19937 random_;
  std::size_t round_ = 0;
};

TEST(Matching, FindsAsManyPairsAsTryingEveryWayDoes) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (std::size_t graph = 0; graph < 2000; ++graph) {
    const std::size_t count = graph % 12;
    std::vector<char> edges(count * count);
    for (char& edge : edges) edge = random() % (2 + graph % 5) == 0 ? 1 : 0;
    const auto may_pair = [&](std::size_t one, std::size_t other) {
      return edges[std::min(one, other) * count + std::max(one, other)] != 0;
    };
    ASSERT_EQ(most_pairs(count, may_pair), most_pairs_by_trial((1U << count) - 1, may_pair))
        << graph;
  }
}

TEST(Swiss, NoRoundRepeatsMorePairingsThanItMust) {
  std::size_t forced = 0;
  for (unsigned seed = 0; seed < 120; ++seed) {
    const std::size_t entrants = 4 + seed % 6;
    SwissByChance swiss(entrants, seed);
    // With an odd number, one more item stands for the bye.
    const std::size_t items = entrants + entrants % 2;
    for (std::size_t round = 1; round < items; ++round) {
      const std::size_t least =
          items / 2 - most_pairs_by_trial((1U << items) - 1, [&](Place one, Place other) {
            return swiss.meetings(one, other == entrants ? one : other) == 0;
          });
      const auto pairs = swiss_round(swiss.bracket, 2);
      ASSERT_EQ(pairs.size(), items / 2);
      if (entrants != items) {
        ASSERT_EQ(swiss.meetings(pairs[0][0], pairs[0][1]), 0U) << "a second bye";
      }
      ASSERT_EQ(swiss.play(pairs), least) << seed << " in round " << round;
      forced += least;
    }
  }
  EXPECT_GT(forced, 0U);
}

/// Over several tournaments, in which one entrant may drop out after three rounds.
std::size_t repeats_under(int version, std::size_t entrants, int rounds, bool one_drops_out) {
  std::size_t repeats = 0;
  for (unsigned seed = 0; seed < (one_drops_out ? 200 : 10); ++seed) {
    SwissByChance swiss(entrants, seed);
    for (int round = 0; round < rounds; ++round) {
      if (one_drops_out && round == 3)
        swiss.bracket.entrants.at(seed % entrants).status = EntrantStatus::withdrawn;
      repeats += swiss.play(swiss_round(swiss.bracket, version));
    }
  }
  return repeats;
}

TEST(Swiss, ThirtyMeetNobodyTwiceInTwentyRounds) {
  EXPECT_GT(repeats_under(1, 30, 20, false), 0U);
  EXPECT_EQ(repeats_under(2, 30, 20, false), 0U);
}

TEST(Swiss, TheByeGoesToOneWhomThePairingCanSpare) {
  EXPECT_GT(repeats_under(1, 8, 5, true), 0U);
  EXPECT_EQ(repeats_under(2, 8, 5, true), 0U);
}

TEST(Swiss, TheNearestInPointsMeetAndTheLowestHasTheBye) {
  Bracket bracket{std::vector<Entrant>(7)};
  for (const Pair& pair : {Pair{0, 0}, {1, 2}, {3, 4}, {5, 6}})
    bracket.matches.push_back({1, pair, {}, Result{{2, 0}}});
  EXPECT_THAT(swiss_round(bracket, 2), ElementsAre(Pair{6, 6}, Pair{0, 1}, Pair{3, 5}, Pair{2, 4}));
}

}  // namespace
}  // namespace dicehall::tournaments
