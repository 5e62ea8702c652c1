#include "common/reports/win_rates.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "common/json/json_writer.hpp"

namespace dicehall {

double WinRate::rate() const {
  return static_cast<double>(wins) / static_cast<double>(games);
}

std::pair<double, double> WinRate::interval() const {
  constexpr double z = 1.959964;
  const auto n = static_cast<double>(games);
  const double centre = (static_cast<double>(wins) + z * z / 2) / (n + z * z);
  const double margin = z * std::sqrt(n * rate() * (1 - rate()) + z * z / 4) / (n + z * z);
  return {std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

std::string win_rates_table(const WinRates& results) {
  std::string text = fmt::format("{:<14} {:<10} {:>10} {:>10} {:>10} {:>9}  {}\n", "player",
                                 "against", "games", "won", "lost", "win rate", "95% interval");
  std::int64_t games = 0;
  for (const WinRate& pair : results.pairs) {
    const auto [low, high] = pair.interval();
    text += fmt::format("{:<14} {:<10} {:>10} {:>10} {:>10} {:>8.2f}%  {:.2f}% to {:.2f}%\n",
                        pair.player, pair.opponent, pair.games, pair.wins, pair.losses,
                        100 * pair.rate(), 100 * low, 100 * high);
    games += pair.games;
  }
  return text + fmt::format("{} games in {:.2f} s, {:.0f} a second\n", games, results.seconds,
                            static_cast<double>(games) / results.seconds);
}

std::string win_rates_json(const WinRates& results) {
  JsonWriter json;
  json.begin_object().field("seconds", results.seconds).key("results").begin_array();
  for (const WinRate& pair : results.pairs) {
    const auto [low, high] = pair.interval();
    json.begin_object()
        .field("player", pair.player)
        .field("opponent", pair.opponent)
        .field("games", pair.games);
    json.field("wins", pair.wins).field("losses", pair.losses).field("win_rate", pair.rate());
    json.field("interval", std::vector{low, high}).end_object();
  }
  return json.end_array().end_object().take() + "\n";
}

}  // namespace dicehall
