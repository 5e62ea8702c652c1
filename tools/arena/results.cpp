#include "tools/arena/results.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/count_of.hpp"
#include "common/text/csv.hpp"

namespace dicehall {
namespace {

std::vector<double> as_list(Sample::Interval interval) {
  return {interval.first, interval.second};
}

/// Ties share one.
std::int64_t rank_of(const Placing& one, const std::vector<Placing>& all) {
  return 1 +
         std::ranges::count_if(all, [&](const Placing& other) { return other.merit > one.merit; });
}

bool has_scores(const Placing& placing) {
  return placing.scores.weight() > 0;
}

/// Empty if there are too few games.
std::vector<double> interval_of_mean(const Sample& scores) {
  const auto margin = scores.margin();
  return margin ? std::vector{scores.ratio() - *margin, scores.ratio() + *margin}
                : std::vector<double>();
}

std::string mean_text(const Placing& placing) {
  if (!has_scores(placing)) return "";
  return fmt::format("  {:>10.2f}  {:.2f}", placing.scores.ratio(),
                     fmt::join(interval_of_mean(placing.scores), " to "));
}

bool has_decided(const Placing& placing) {
  return placing.given_away.weight() > 0;
}

std::string given_away_text(const Placing& placing) {
  if (!has_decided(placing)) return "";
  const auto [low, high] = placing.given_away.interval();
  return fmt::format("  {:>10.3f}  {:.3f} to {:.3f}", 100 * placing.given_away.ratio(), 100 * low,
                     100 * high);
}

}  // namespace

std::int64_t Placing::all_faults() const {
  return std::reduce(faults.begin(), faults.end());
}

std::string ArenaResults::table() const {
  std::size_t width = 14;
  for (const Placing& placing : ranking) width = std::max(width, placing.name.size());
  const bool has_costs = std::ranges::any_of(ranking, has_decided);
  const bool has_means = !has_costs && std::ranges::any_of(ranking, has_scores);
  std::string text = seats == 2 ? win_rates_table(win_rates)
                                : fmt::format("{} games of {} in {:.2f} s\n", games,
                                              count_of(seats, "seat"), win_rates.seconds);
  text += fmt::format("\nrank {:<{}}   score  95% interval       faults{}{}\n", "player", width,
                      has_costs ? "  given away  95% interval" : "",
                      has_means ? "  mean score  95% interval" : "");
  for (const Placing& placing : ranking) {
    const auto [low, high] = placing.points.interval_of_share(placing.best_share);
    text += fmt::format(
        "{:>4} {:<{}} {:>6.2f}%  {:<18} {:>6}{}\n", rank_of(placing, ranking), placing.name, width,
        100 * placing.points.ratio(), fmt::format("{:.2f}% to {:.2f}%", 100 * low, 100 * high),
        placing.all_faults(), has_means ? mean_text(placing) : given_away_text(placing));
  }
  if (has_costs)
    text += "Given away: points of winning chance for each decision, against perfect play.\n";
  return text;
}

std::string ArenaResults::json() const {
  JsonWriter json;
  json.begin_object()
      .field("seconds", win_rates.seconds)
      .field("seats", seats)
      .key("results")
      .begin_array();
  for (const WinRate& pair : win_rates.pairs) {
    pair.write_fields(json.begin_object());
    json.end_object();
  }
  json.end_array().key("ranking").begin_array();
  for (const Placing& placing : ranking) {
    const auto& [name, merit, best_share, points, given_away, scores, faults] = placing;
    json.begin_object().field("rank", rank_of(placing, ranking)).field("player", name);
    json.field("games", std::llround(points.weight())).field("score", points.ratio());
    json.field("interval", as_list(points.interval_of_share(best_share)));
    if (has_decided(placing)) {
      json.field("decisions", std::llround(given_away.weight()));
      json.field("given_away", given_away.ratio());
      json.field("given_away_interval", as_list(given_away.interval()));
    }
    if (has_scores(placing)) json.field("mean_score", scores.ratio());
    if (scores.margin()) json.field("mean_score_interval", interval_of_mean(scores));
    json.key("faults").begin_object();
    for (std::size_t kind = 0; kind < faults.size(); ++kind)
      json.field(ProgramFault::kind_names.at(kind), faults.at(kind));
    json.end_object().end_object();
  }
  return json.end_array().end_object().take() + "\n";
}

std::string ArenaResults::csv() const {
  std::string text = fmt::format(
      "rank,player,games,score,score_low,score_high,decisions,given_away,given_away_low,"
      "given_away_high,{},mean_score,mean_score_low,mean_score_high\r\n",
      fmt::join(ProgramFault::kind_names, ","));
  for (const Placing& placing : ranking) {
    const auto& [name, merit, best_share, points, given_away, scores, faults] = placing;
    const std::string costs =
        has_decided(placing)
            ? fmt::format("{:.0f},{:.8f},{:.8f}", given_away.weight(), given_away.ratio(),
                          fmt::join(as_list(given_away.interval()), ","))
            : ",,,";
    const std::string mean = has_scores(placing) ? fmt::format("{:.8f}", scores.ratio()) : "";
    const std::string interval =
        scores.margin() ? fmt::format("{:.8f}", fmt::join(interval_of_mean(scores), ",")) : ",";
    text += fmt::format("{},{},{:.0f},{:.8f},{:.8f},{},{},{},{}\r\n", rank_of(placing, ranking),
                        csv_name(name), points.weight(), points.ratio(),
                        fmt::join(as_list(points.interval_of_share(best_share)), ","), costs,
                        fmt::join(faults, ","), mean, interval);
  }
  return text;
}

std::string ArenaResults::fault_counts() const {
  std::string text;
  for (const Placing& placing : ranking) {
    if (placing.all_faults() == 0) continue;
    std::vector<std::string> counts;
    for (std::size_t kind = 0; kind < placing.faults.size(); ++kind) {
      if (const auto count = placing.faults.at(kind))
        counts.push_back(fmt::format("{} {}", count, ProgramFault::kind_names.at(kind)));
    }
    text += fmt::format("{} lost {} of its {:.0f} games by a fault: {}.\n", placing.name,
                        placing.all_faults(), placing.points.weight(), fmt::join(counts, ", "));
  }
  return text;
}

}  // namespace dicehall
