#include "server/hall/rooms/table_index.hpp"

#include <algorithm>

#include "common/containers/pairs.hpp"

namespace dicehall {

void TableIndex::refresh(const Room& room) {
  const Activity& activity = *room.activity;
  const TableId table = activity.id();
  forget(table);
  if (activity.over()) return;
  std::vector<PlayerId> people = activity.members();
  std::ranges::move(activity.awaited(), std::back_inserter(people));
  people.push_back(activity.creator());
  for (const PlayerId& player : people) by_player_.emplace(player, table);
  known_[table] = {std::move(people), room.payer, room.is_dormant};
  Paid& paid = by_payer_[room.payer];
  ++(room.is_dormant ? paid.dormant : paid.active);
  unfinished_.insert(table);
  if (!room.is_in_lobby()) return;
  lobbies_[std::nullopt].insert(table);
  lobbies_[activity.game_name()].insert(table);
}

void TableIndex::forget(TableId table) {
  const auto known = known_.extract(table);
  if (!known) return;
  const auto& [people, payer, is_dormant] = known.mapped();
  for (const PlayerId& player : people) by_player_.erase({player, table});
  Paid& paid = by_payer_.at(payer);
  --(is_dormant ? paid.dormant : paid.active);
  if (paid.active + paid.dormant == 0) by_payer_.erase(payer);
  unfinished_.erase(table);
  for (auto& [game, lobby] : lobbies_) lobby.erase(table);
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
