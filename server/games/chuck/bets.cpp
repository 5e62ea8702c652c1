#include "server/games/chuck/bets.hpp"

#include <algorithm>
#include <set>

#include "kit/proofs/proof.hpp"

namespace dicehall::chuck {

std::string_view name_of(Bet bet) {
  constexpr std::array<std::string_view, all_bets.size()> names{
      "ones", "twos", "threes", "fours", "fives", "sixes", "field", "small", "large"};
  return names.at(static_cast<std::size_t>(bet) - 1);
}

std::string_view wins_when(Bet bet) {
  if (bet == Bet::field) return "the total is under 8 or over 12";
  if (bet == Bet::small) return "the total is under 11, no triple";
  if (bet == Bet::large) return "the total is over 10, no triple";
  return "one, two or three dice show it";
}

int payout(Bet bet, const Roll& roll) {
  constexpr int even_money = 2;
  constexpr std::array by_matching_dice{0, 2, 3, 11};
  const int total = roll[0] + roll[1] + roll[2];
  const bool triple = roll[0] == roll[1] && roll[1] == roll[2];
  if (bet == Bet::field) return total < 8 || total > 12 ? even_money : 0;
  if (bet == Bet::small) return total < 11 && !triple ? even_money : 0;
  if (bet == Bet::large) return total > 10 && !triple ? even_money : 0;
  return by_matching_dice.at(std::ranges::count(roll, static_cast<int>(bet)));
}

Odds odds_of(Bet bet) {
  std::set<int> payouts;
  int loss = 0;
  Roll roll(dice_count);
  for (roll[0] = 1; roll[0] <= die_faces; ++roll[0]) {
    for (roll[1] = 1; roll[1] <= die_faces; ++roll[1]) {
      for (roll[2] = 1; roll[2] <= die_faces; ++roll[2]) {
        const int paid = payout(bet, roll);
        if (paid > 0) payouts.insert(paid);
        loss += 1 - paid;
      }
    }
  }
  return {{payouts.begin(), payouts.end()}, loss};
}

}  // namespace dicehall::chuck
