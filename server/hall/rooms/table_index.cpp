#include "server/hall/rooms/table_index.hpp"

#include <algorithm>

#include "common/containers/pairs.hpp"

namespace dicehall {

void TableIndex::refresh(const Table& table) {
  if (const auto known = people_.extract(table.id())) {
    for (const PlayerId& player : known.mapped()) by_player_.erase({player, table.id()});
    unfinished_.erase(table.id());
    lobby_.erase(table.id());
  }
  if (table.over()) return;

  std::vector<PlayerId>& people = people_[table.id()] = table.players();
  std::ranges::move(table.awaited(), std::back_inserter(people));
  people.push_back(table.creator());
  for (const PlayerId& player : people) by_player_.emplace(player, table.id());
  unfinished_.insert(table.id());
  if (table.is_listed()) lobby_.insert(table.id());
}

std::vector<TableId> TableIndex::tables_of(const PlayerId& player) const {
  return paired_with(by_player_, player);
}

std::vector<PlayerId> TableIndex::players() const {
  std::vector<PlayerId> all;
  for (const auto& [player, table] : by_player_) {
    if (all.empty() || all.back() != player) all.push_back(player);
  }
  return all;
}

}  // namespace dicehall
