#include <fmt/format.h>

#include "server/hall/requests/handlers.hpp"

namespace dicehall {

std::vector<TableId> tables_seating(Context& hall, const PlayerId& player) {
  std::vector<TableId> tables = hall.rooms.directory().tables_of(player);
  std::erase_if(tables, [&](TableId id) { return !hall.rooms.at(id).table.seat_of(player); });
  return tables;
}

std::vector<TableId> tables_inviting(Context& hall, const PlayerId& player) {
  std::vector<TableId> tables = hall.rooms.directory().tables_of(player);
  std::erase_if(tables, [&](TableId id) { return !hall.rooms.at(id).table.awaits(player); });
  return tables;
}

void require_room_for_a_table(const Context& hall) {
  if (reaches_limit(hall.rooms.directory().table_count(), hall.settings.max_tables)) {
    throw Refusal(ErrorCode::too_many_tables, "the server has all the tables that it can hold");
  }
}

void require_room_for_a_seat(const Call& call) {
  const std::size_t limit = call.hall.settings.tables_per_player;
  if (limit != 0 && tables_seating(call.hall, call.player().id).size() >= limit) {
    throw Refusal(ErrorCode::too_many_tables,
                  fmt::format("you sit at {} unfinished tables; finish or leave one first", limit));
  }
}

void handle(const Call& call, Room& room, const request::Start& start) {
  Table& table = room.table;
  const PlayerId& caller = call.player().id;
  if (!table.seat_of(caller)) throw Refusal(ErrorCode::not_seated, "you have no seat here");
  if (caller != table.creator() && table.seat_of(table.creator())) {
    throw Refusal(ErrorCode::illegal_action,
                  "only the table's creator can start it; wait for them");
  }
  call.check_entry(table, {});
  call.hall.rooms.publish_change(room, table.start(start.bots, call.hall.now), call.session.id);
  call.enter(room);
}

void handle(const Call& call, Room& room, const request::Join& join) {
  Rooms& rooms = call.hall.rooms;
  const Player& player = call.player();
  call.check_entry(room.table, join.since);
  if (!room.table.seat_of(player.id)) {
    require_room_for_a_seat(call);
    std::string update = room.table.join(Occupant::of(player), call.hall.now);
    // Listening from the start keeps the newcomer from being announced as back from away.
    if (room.listener(call.session.id) == nullptr) {
      room.listeners.push_back({call.session.id, player.id});
    }
    rooms.publish_change(room, std::move(update), call.session.id);
  }
  call.enter(room, join.since);
}

void handle(const Call& call, Room& room, const request::Watch& watch) {
  call.check_entry(room.table, watch.since);
  call.enter(room, watch.since, Call::Role::spectator);
}

bool give_up_place(Context& hall, Room& room, const PlayerId& player,
                   std::optional<ConnectionId> except) {
  Table& table = room.table;
  const auto seat = table.seat_of(player);
  const bool is_open = table.status() == Table::Status::open;
  if (is_open && !table.reserved().empty() &&
      (seat || table.awaits(player) || player == table.creator())) {
    hall.rooms.publish_change(room, table.close("cancelled", hall.now), except);
    return true;
  }
  if (!seat || table.over()) return false;
  hall.rooms.publish_change(room, table.leave(*seat, hall.now), except);
  if (is_open && table.is_deserted()) {
    hall.rooms.publish_change(room, table.close("abandoned", hall.now), except);
  }
  return true;
}

void handle(const Call& call, Room& room, const request::Leave&) {
  Context& hall = call.hall;
  const Table& table = room.table;
  if (!give_up_place(hall, room, call.player().id, call.session.id) && !table.over() &&
      room.listener(call.session.id) == nullptr) {
    throw Refusal(ErrorCode::not_seated, "you neither sit at this table nor watch it");
  }
  stop_hearing(hall, call.session, table.id());
  JsonWriter json = call.begin_answer("left");
  call.answer(json.field("table", table.id()));
}

}  // namespace dicehall
