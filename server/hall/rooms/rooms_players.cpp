// What Rooms knows of a player's tables, and how a player is taken from them.

#include <fmt/format.h>

#include "server/hall/rooms/rooms.hpp"

namespace dicehall {

PlayerTables Rooms::tables_of(const PlayerId& player) {
  PlayerTables tables;
  for (const TableId id : index_.tables_of(player)) {
    const Table& table = at(id).table;
    if (table.seat_of(player)) tables.seated.insert(id);
    if (table.awaits(player)) tables.invited.insert(id);
  }
  return tables;
}

bool Rooms::is_at_table_limit() const {
  return reaches_limit(index_.table_count(), settings_.max_tables);
}

void Rooms::require_seat_allowed(const PlayerId& player) {
  const std::size_t limit = settings_.tables_per_player;
  if (limit != 0 && tables_of(player).seated.size() >= limit) {
    throw Refusal(ErrorCode::too_many_tables,
                  fmt::format("you sit at {} unfinished tables; finish or leave one first", limit));
  }
}

void Rooms::require_table_allowed(const PlayerId& player) {
  if (is_at_table_limit()) {
    throw Refusal(ErrorCode::too_many_tables, "the server has all the tables that it can hold");
  }
  require_seat_allowed(player);
}

bool Rooms::give_up_place(Room& room, const PlayerId& player, std::optional<ConnectionId> except) {
  Table& table = room.table;
  const auto seat = table.seat_of(player);
  const bool is_open = table.status() == Table::Status::open;
  if (is_open && !table.reserved().empty() &&
      (seat || table.awaits(player) || player == table.creator())) {
    publish_change(room, table.close("cancelled", now_), except);
    return true;
  }
  if (!seat || table.over()) return false;
  publish_change(room, table.leave(*seat, now_), except);
  if (is_open && table.is_deserted()) publish_change(room, table.close("abandoned", now_), except);
  return true;
}

void Rooms::erase_player(const PlayerId& player) {
  for (const TableId table : index_.tables_of(player)) give_up_place(at(table), player, {});
  for (auto& [id, room] : rooms_) room.table.rename(player, erased_name);
  // So that no start has to replay updates of which only some have lost the name.
  save_all();
}

}  // namespace dicehall
