#include "kit/reports/win_rates.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace dicehall {

double WinRate::rate() const {
  return static_cast<double>(wins) / static_cast<double>(games);
}

std::pair<double, double> WinRate::interval() const {
  if (known_interval) return *known_interval;
  constexpr double z = 1.959964;
  const auto n = static_cast<double>(games);
  const double centre = (static_cast<double>(wins) + z * z / 2) / (n + z * z);
  const double margin = z * std::sqrt(n * rate() * (1 - rate()) + z * z / 4) / (n + z * z);
  return {std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

void WinRate::write_fields(JsonWriter& json) const {
  const auto [low, high] = interval();
  json.field("player", player).field("opponent", opponent).field("games", games);
  json.field("wins", wins).field("losses", losses).field("win_rate", rate());
  json.field("interval", std::vector{low, high});
}

std::string win_rates_table(const WinRates& results) {
  std::size_t first = 14;
  std::size_t second = 10;
  for (const WinRate& pair : results.pairs) {
    first = std::max(first, pair.player.size());
    second = std::max(second, pair.opponent.size());
  }
  std::string text =
      fmt::format("{:<{}} {:<{}} {:>10} {:>10} {:>10} {:>9}  {}\n", "player", first, "against",
                  second, "games", "won", "lost", "win rate", "95% interval");
  std::int64_t games = 0;
  for (const WinRate& pair : results.pairs) {
    const auto [low, high] = pair.interval();
    text += fmt::format("{:<{}} {:<{}} {:>10} {:>10} {:>10} {:>8.2f}%  {:.2f}% to {:.2f}%\n",
                        pair.player, first, pair.opponent, second, pair.games, pair.wins,
                        pair.losses, 100 * pair.rate(), 100 * low, 100 * high);
    games += pair.games;
  }
  return text + fmt::format("{} games in {:.2f} s, {:.0f} a second\n", games, results.seconds,
                            static_cast<double>(games) / results.seconds);
}

}  // namespace dicehall
