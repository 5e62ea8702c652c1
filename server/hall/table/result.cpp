#include "server/hall/table/result.hpp"

#include <algorithm>

namespace dicehall {
namespace {

std::string_view outcome_for(const Table& table, Seat seat) {
  if (table.forfeited_by()) return table.forfeited_by() == seat ? "lost" : "won";
  const std::vector<Seat> winners = table.game().winners();
  if (winners.empty()) return "drawn";
  return std::ranges::count(winners, seat) != 0 ? "won" : "lost";
}

}  // namespace

std::optional<record::Result> result_of(const Table& table, Time now) {
  if (!table.game().over() && !table.forfeited_by()) return {};
  record::Result result{table.id(), table.type().name, now, table.is_rated()};
  for (const Seat seat : table.seats()) {
    if (!table.has_player(seat)) continue;
    JsonWriter against;
    against.begin_array();
    for (const Seat other : table.seats()) {
      if (other != seat && table.occupant(other)) against.value(table.occupant(other)->name);
    }
    result.seats.push_back(
        {table.occupant(seat)->player, outcome_for(table, seat), against.end_array().take()});
  }
  return result;
}

}  // namespace dicehall
