// What Rooms knows of a player's tables, and how a player is taken from them.

#include <fmt/format.h>

#include "server/hall/rooms/rooms.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

PlayerTables Rooms::tables_of(const PlayerId& player) {
  PlayerTables tables;
  for (const TableId id : index_.tables_of(player)) {
    const Activity& activity = *at(id).activity;
    if (activity.kind() == Activity::Kind::tournament) {
      tables.tournaments.insert(id);
    } else if (activity.involves(player)) {
      (activity.seat_of(player) ? tables.seated : tables.invited).insert(id);
    }
  }
  return tables;
}

bool Rooms::is_at_table_limit() const {
  return outbox_.room_left() != RoomLeft::enough ||
         reaches_limit(index_.table_count(), settings_.max_tables);
}

bool Rooms::is_at_table_limit(const Address& payer) const {
  // Nobody pays for the tables that a start has recovered, until someone comes back to them.
  return !payer.empty() &&
         reaches_limit(index_.paid_for_by(payer).active, settings_.tables_per_address);
}

/// Dormant tables are outside an address's quota only while the hall has room to spare.
bool Rooms::crowds_the_hall(const Address& payer) const {
  const auto [active, dormant] = index_.paid_for_by(payer);
  return !payer.empty() && reaches_limit(active + dormant, settings_.tables_per_address) &&
         reaches_limit(2 * index_.table_count(), settings_.max_tables);
}

void Rooms::require_seat_allowed(const PlayerId& player) {
  const std::size_t limit = settings_.tables_per_player;
  if (limit != 0 && tables_of(player).seated.size() >= limit) {
    throw Refusal(ErrorCode::too_many_tables,
                  fmt::format("you sit at {} unfinished tables; finish or leave one first", limit));
  }
}

void Rooms::require_tournament_allowed(const PlayerId& player) {
  const std::size_t limit = settings_.tournaments_per_player;
  const auto takes_part = [&](TableId id) { return at(id).activity->involves(player); };
  if (!reaches_limit(std::ranges::count_if(tables_of(player).tournaments, takes_part), limit))
    return;
  throw Refusal(
      ErrorCode::too_many_tables,
      fmt::format(
          "you organise or play in {} unfinished tournaments; call one off or withdraw first",
          limit));
}

void Rooms::require_table_allowed(const Payer& payer) {
  if (outbox_.room_left() != RoomLeft::enough) {
    throw Refusal(ErrorCode::too_many_tables,
                  "the server's disk is nearly full, so it opens no new tables; games go on");
  }
  if (is_at_table_limit()) {
    throw Refusal(ErrorCode::too_many_tables, "the server has all the tables that it can hold");
  }
  // A player's only table is always allowed, so that a greedy neighbour locks nobody out.
  if ((is_at_table_limit(payer.address) || crowds_the_hall(payer.address)) &&
      !index_.tables_of(payer.player).empty()) {
    throw Refusal(
        ErrorCode::too_many_tables,
        fmt::format(
            "{} unfinished tables have been opened from your address; finish or leave one first",
            settings_.tables_per_address));
  }
  require_seat_allowed(payer.player);
}

void Rooms::make_way_for_a_table(const PlayerId& creator) {
  const auto tables = index_.tables_of(creator);
  if (!reaches_limit(tables.size(), settings_.tables_per_player)) return;
  std::size_t hosted = 0;
  for (const TableId id : tables) {
    Room& room = at(id);
    if (room.activity->kind() != Activity::Kind::table) continue;
    Table& table = room.activity->as_table();
    if (table.creator() != creator || table.fixture() != nullptr) continue;
    if (!table.reserved().empty()) {
      ++hosted;
    } else if (table.is_deserted()) {
      publish_change(room, table.close(Ending::abandoned, now_));
      return;
    }
  }
  if (!reaches_limit(hosted, settings_.tables_per_player)) return;
  throw Refusal(
      ErrorCode::too_many_tables,
      fmt::format("you host {} unfinished competitions; wait for one to end, or call it off",
                  hosted));
}

void Rooms::offer_payer(Room& room, const Address& address) {
  if (!room.payer.empty()) return;
  room.payer = address;
  index_.refresh(room);
}

void Rooms::rename_entrant(const PlayerId& player, const std::string& name) {
  for (const TableId id : tables_of(player).tournaments) {
    Activity& activity = *at(id).activity;
    if (activity.status() == Status::open && activity.name_of(player).value_or(name) != name)
      publish_change(at(id), activity.rename(player, name, now_));
  }
}

void Rooms::rename_player(const PlayerId& player, const std::string& name) {
  archive_.forget();
  for (const TableId id : index_.tables_of(player)) {
    Room& room = at(id);
    if (room.activity->name_of(player).value_or(name) != name)
      publish_change(room, room.activity->rename(player, name, now_));
  }
  for (auto& [id, room] : rooms_) {
    for (ChatLine& line : room.chat) {
      if (line.player == player) line.name = name;
    }
  }
}

void Rooms::erase_player(const PlayerId& player) {
  archive_.forget();
  for (const TableId id : index_.tables_of(player)) at(id).steward->remove_player(player);
  for (auto& [id, room] : rooms_) {
    room.activity->erase(player);
    // A snapshot with the name may be on its way to the store, behind the erasure there.
    if (!room.activity->over() &&
        (room.activity->name_of(player) || room.activity->creator() == player))
      save(room);
    for (ChatLine& line : room.chat) {
      if (line.player == player) line = {line.number};
    }
  }
}

}  // namespace dicehall
