#include "server/hall/rooms/table_index.hpp"

#include <algorithm>

#include "common/containers/pairs.hpp"

namespace dicehall {

void TableIndex::refresh(const Table& table, const Address& payer) {
  forget(table);
  if (table.over()) return;
  std::vector<PlayerId> people = table.members();
  std::ranges::move(table.awaited(), std::back_inserter(people));
  people.push_back(table.creator());
  for (const PlayerId& player : people) by_player_.emplace(player, table.id());
  known_[table.id()] = {std::move(people), payer};
  ++count_by_payer_[payer];
  unfinished_.insert(table.id());
  if (!table.is_listed()) return;
  lobbies_[std::nullopt].insert(table.id());
  lobbies_[table.type().name].insert(table.id());
}

void TableIndex::forget(const Table& table) {
  const auto known = known_.extract(table.id());
  if (!known) return;
  const auto& [people, payer] = known.mapped();
  for (const PlayerId& player : people) by_player_.erase({player, table.id()});
  if (--count_by_payer_.at(payer) == 0) count_by_payer_.erase(payer);
  unfinished_.erase(table.id());
  for (auto& [game, lobby] : lobbies_) lobby.erase(table.id());
}

const std::set<TableId>& TableIndex::lobby(std::optional<std::string_view> game) const {
  static const std::set<TableId> empty;
  const auto found = lobbies_.find(game);
  return found == lobbies_.end() ? empty : found->second;
}

std::size_t TableIndex::count_paid_for_by(const Address& address) const {
  const auto found = count_by_payer_.find(address);
  return found == count_by_payer_.end() ? 0 : found->second;
}

std::vector<TableId> TableIndex::tables_of(const PlayerId& player) const {
  return paired_with(by_player_, player);
}

std::vector<PlayerId> TableIndex::players(const PlayerId& after, std::size_t count) const {
  return keys_after(by_player_, after, count);
}

}  // namespace dicehall
