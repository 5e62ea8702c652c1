#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace dicehall::chuck {

/// The values are the bets' numbers.
enum class Bet : std::uint8_t { ones = 1, twos, threes, fours, fives, sixes, field, small, large };

inline constexpr std::array all_bets{Bet::ones,  Bet::twos,  Bet::threes, Bet::fours, Bet::fives,
                                     Bet::sixes, Bet::field, Bet::small,  Bet::large};

inline constexpr std::size_t dice_count = 3;

/// The faces of the three dice.
using Roll = std::vector<int>;

std::string_view name_of(Bet bet);
std::string_view wins_when(Bet bet);

/// The credits that a one-credit bet brings back, its stake included.
int payout(Bet bet, const Roll& roll);

/// What a bet does over all 216 rolls.
struct Odds {
  std::vector<int> payouts;  ///< The different winning payouts, lowest first.
  int loss = 0;              ///< Credits staked less credits paid.
};

Odds odds_of(Bet bet);

}  // namespace dicehall::chuck
