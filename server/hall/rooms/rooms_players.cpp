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
    if (table.tournament() != nullptr) tables.tournaments.insert(id);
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
  const auto takes_part = [&](TableId id) { return at(id).table.tournament()->involves(player); };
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
    if (room.table.creator() != creator) continue;
    if (room.table.tournament() != nullptr || room.table.fixture() != nullptr) continue;
    if (!room.table.reserved().empty()) {
      ++hosted;
    } else if (room.table.is_deserted()) {
      publish_change(room, room.table.close("abandoned", now_));
      return;
    }
  }
  if (!reaches_limit(hosted, settings_.tables_per_player)) return;
  throw Refusal(
      ErrorCode::too_many_tables,
      fmt::format("you host {} unfinished competitions; wait for one to end, or call it off",
                  hosted));
}

void Rooms::seat(Room& room, const Player& player, ConnectionId connection) {
  require_seat_allowed(player.id);
  std::string update = room.table.join(Occupant::of(player), now_);
  subscribe_quietly(room, {connection, player.id});
  publish_change(room, std::move(update), connection);
  listeners_.seated(player.id, room.table.id());
}

bool Rooms::give_up_place(Room& room, const PlayerId& player, std::optional<ConnectionId> except) {
  Table& table = room.table;
  const auto seat = table.seat_of(player);
  const bool is_open = table.status() == Table::Status::open;
  if (is_open && table.fixture() != nullptr) {
    const bool has_place = seat || table.awaits(player);
    if (has_place) publish_change(room, table.decline(player, now_), except);
    return has_place;
  }
  if (is_open && !table.reserved().empty() &&
      (seat || table.awaits(player) || (player == table.creator() && !table.is_offer()))) {
    publish_change(room, table.close("cancelled", now_), except);
    return true;
  }
  if (!seat || table.over()) return false;
  publish_change(room, table.leave(*seat, now_), except);
  if (is_open && table.is_deserted()) publish_change(room, table.close("abandoned", now_), except);
  // Should the player be deleted, no start has to replay updates of which only some have the name.
  if (!table.over()) save(room);
  return true;
}

/// In a cluster, the deletion waits until the listing shows that the name is gone.
void Rooms::erase_from_tournament(Room& room, const PlayerId& player) {
  const tournaments::Tournament& tournament = *room.table.tournament();
  room.table.erase(player);
  if (room.table.creator() == player && !tournament.has_begun()) {
    call_off(room);
  } else if (tournament.has_entrant(player)) {
    conduct(room, tournaments::event::withdrew(player, tournaments::Entrant::Status::withdrawn));
  }
  if (room.table.over()) return;
  reindex(room);
  save(room);
}

void Rooms::rename_player(const PlayerId& player, const std::string& name) {
  archive_.forget();
  for (const TableId id : index_.tables_of(player)) {
    Room& room = at(id);
    if (room.table.name_of(player).value_or(name) != name)
      publish_change(room, room.table.rename(player, name, now_));
  }
  for (auto& [id, room] : rooms_) {
    for (ChatLine& line : room.chat) {
      if (line.player == player) line.name = name;
    }
  }
}

void Rooms::erase_player(const PlayerId& player) {
  archive_.forget();
  for (const TableId id : index_.tables_of(player)) {
    Room& room = at(id);
    if (room.table.tournament() != nullptr) {
      erase_from_tournament(room, player);
    } else {
      give_up_place(room, player, {});
    }
  }
  for (auto& [id, room] : rooms_) {
    room.table.erase(player);
    // A snapshot with the name may be on its way to the store, behind the erasure there.
    if (!room.table.over() && (room.table.name_of(player) || room.table.creator() == player))
      save(room);
    for (ChatLine& line : room.chat) {
      if (line.player == player) line = {line.number};
    }
  }
}

}  // namespace dicehall
