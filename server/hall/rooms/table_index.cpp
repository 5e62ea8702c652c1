#include "server/hall/rooms/table_index.hpp"

#include <algorithm>

#include "common/containers/pairs.hpp"

namespace dicehall {

void TableIndex::refresh(const Room& room) {
  const Table& table = room.table;
  forget(table);
  if (table.over()) return;
  std::vector<PlayerId> people = table.members();
  std::ranges::move(table.awaited(), std::back_inserter(people));
  people.push_back(table.creator());
  for (const PlayerId& player : people) by_player_.emplace(player, table.id());
  known_[table.id()] = {std::move(people), room.payer, room.is_dormant};
  Paid& paid = by_payer_[room.payer];
  ++(room.is_dormant ? paid.dormant : paid.active);
  unfinished_.insert(table.id());
  if (!room.is_in_lobby()) return;
  lobbies_[std::nullopt].insert(table.id());
  lobbies_[table.type().name].insert(table.id());
}

void TableIndex::forget(const Table& table) {
  const auto known = known_.extract(table.id());
  if (!known) return;
  const auto& [people, payer, is_dormant] = known.mapped();
  for (const PlayerId& player : people) by_player_.erase({player, table.id()});
  Paid& paid = by_payer_.at(payer);
  --(is_dormant ? paid.dormant : paid.active);
  if (paid.active + paid.dormant == 0) by_payer_.erase(payer);
  unfinished_.erase(table.id());
  for (auto& [game, lobby] : lobbies_) lobby.erase(table.id());
}

const std::set<TableId>& TableIndex::lobby(std::optional<std::string_view> game) const {
  static const std::set<TableId> empty;
  const auto found = lobbies_.find(game);
  return found == lobbies_.end() ? empty : found->second;
}

TableIndex::Paid TableIndex::paid_for_by(const Address& address) const {
  const auto found = by_payer_.find(address);
  return found == by_payer_.end() ? Paid() : found->second;
}

std::vector<TableId> TableIndex::tables_of(const PlayerId& player) const {
  return paired_with(by_player_, player);
}

std::vector<PlayerId> TableIndex::players(const PlayerId& after, std::size_t count) const {
  return keys_after(by_player_, after, count);
}

}  // namespace dicehall
