#include "client-cli/table/result.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text/appearance.hpp"
#include "common/text/count_of.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

struct Placed {
  std::int64_t merit = 0;
  std::string name;
  std::string score;
};

/// Those who are level share a place.
std::string ranking_text(std::vector<Placed> rows) {
  constexpr std::size_t widest_name = 14;
  std::ranges::stable_sort(rows, std::greater(), &Placed::merit);
  std::size_t width = 0;
  for (const Placed& row : rows) width = std::max(width, columns_in(row.name));
  std::string text;
  for (const Placed& row : rows) {
    const auto place = std::ranges::find(rows, row.merit, &Placed::merit) - rows.begin() + 1;
    text += fmt::format("{:>2}. {}  {}\n", place,
                        in_columns(row.name, std::min(width, widest_name)), row.score);
  }
  return text;
}

}  // namespace

std::string places_text(const TableView& view) {
  if (!view.outcome || view.outcome->reason == Ending::walkover) return "";
  const std::vector<Seat>& winners = view.outcome->winners;
  const auto& scores = view.outcome->scores;
  const auto& shown = view.looks().seats;
  if (winners.empty() && scores.empty()) return "";
  const auto score_of = [&](Seat seat) -> std::optional<std::int64_t> {
    if (seat.index < scores.size()) return scores[seat.index];
    const auto value = shown.empty() ? std::nullopt : view.value_at(shown.front().first, seat);
    return value && value->is_integer() ? std::optional(value->integer()) : std::nullopt;
  };
  const auto has_won = [&](Seat seat) { return std::ranges::count(winners, seat) != 0; };
  const bool low_is_good =
      !scores.empty() && !winners.empty() && std::ranges::all_of(view.all_seats(), [&](Seat seat) {
        return has_won(seat) || !score_of(seat) || score_of(seat) > score_of(winners.front());
      });
  const std::string label =
      scores.empty() && !shown.empty() ? ascii_lowercase(shown.front().second.text()) + " " : "";
  std::vector<Placed> rows;
  for (const Seat seat : view.all_seats()) {
    if (!view.seats[seat.index]) continue;
    const auto score = score_of(seat);
    const std::int64_t merit = std::clamp<std::int64_t>(score.value_or(0), INT32_MIN, INT32_MAX);
    rows.push_back({has_won(seat) ? INT64_MAX : (low_is_good ? -merit : merit), view.name(seat),
                    score ? label + std::to_string(*score) : ""});
  }
  return ranking_text(std::move(rows));
}

std::string evening_text(const TableView& view) {
  if (!view.evening || view.evening->games == 0) return "";
  std::vector<Placed> rows;
  for (const message::Tally& tally : view.evening->scores)
    rows.push_back({tally.wins, tally.name, count_of(tally.wins, "win")});
  return fmt::format("The evening, after {}:\n{}", count_of(view.evening->games, "game"),
                     ranking_text(std::move(rows)));
}

std::string ratings_text(const TableView& view) {
  if (!view.ratings) return "";
  std::string text;
  for (const auto& [seat, before, after] : *view.ratings) {
    text += fmt::format("{} is now rated {}", view.name(seat), after);
    if (before) text += fmt::format(" (from {}, {:+})", *before, std::int64_t{after} - *before);
    text += ".\n";
  }
  return text;
}

}  // namespace dicehall::client
