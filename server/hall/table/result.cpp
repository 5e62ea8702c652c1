#include "server/hall/table/result.hpp"

#include <algorithm>

#include "server/ratings/glicko.hpp"

namespace dicehall {
namespace {

std::string_view outcome_for(const Table& table, Seat seat) {
  const std::vector<Seat>& winners = table.outcome()->winners;
  if (!table.outcome()->is_decided()) return "closed";
  if (table.fixture() != nullptr)
    return std::array{"lost", "drawn", "won"}.at(fixture_result(table).half_points.at(seat.index));
  if (winners.empty() || (table.is_rated() && winners.size() == 2)) return "drawn";
  return std::ranges::count(winners, seat) != 0 ? "won" : "lost";
}

/// A tournament's game counts also for one who never came.
std::optional<Occupant> contender(const Table& table, Seat seat) {
  if (table.occupant(seat) || table.fixture() == nullptr) return table.occupant(seat);
  return Occupant{table.fixture()->players.at(seat.index)};
}

}  // namespace

std::optional<record::Result> result_of(const Table& table, Time now) {
  if (!table.over() || !table.has_begun() || table.outcome()->reason == Ending::cancelled)
    return {};
  record::Result result{table.id(), table.type().name, now,
                        table.is_rated() && table.outcome()->is_decided()};
  for (const Seat seat : table.seats()) {
    const auto own = contender(table, seat);
    if (!own || own->is_house()) continue;
    JsonWriter against;
    against.begin_array();
    for (const Seat other : table.seats()) {
      if (const auto who = contender(table, other); who && other != seat) against.value(who->name);
    }
    result.seats.push_back(
        {own->player, outcome_for(table, seat), against.end_array().take(), own->name});
  }
  return result;
}

/// Two winners draw, and so do those whose game the rules or the server ended with none.
tournaments::Result fixture_result(const Table& table) {
  const auto& [winners, reason, scores, unplayed] = table.outcome().value();
  const bool both_defaulted = table.outcome()->is_lost_by_all();
  tournaments::Result result{.reason = std::string(to_string(reason))};
  for (const Seat seat : table.seats()) {
    result.timeouts.at(seat.index) = table.all_timeouts(seat);
    result.half_points.at(seat.index) = winners.size() == 1 ? (winners.front() == seat ? 2 : 0)
                                        : both_defaulted    ? 0
                                                            : 1;
  }
  return result;
}

BySeat<message::RatingChange> ratings_by_seat(const std::vector<PlayerId>& players,
                                              const std::vector<RatingChange>& changes) {
  BySeat<message::RatingChange> ratings;
  for (const Seat seat : first_seats(players.size())) {
    const auto change = std::ranges::find(changes, players[seat.index], &RatingChange::player);
    if (change == changes.end()) continue;
    ratings.push_back({.seat = seat, .after = rounded(change->after)});
    if (change->before) ratings.back().before = rounded(*change->before);
  }
  return ratings;
}

}  // namespace dicehall
