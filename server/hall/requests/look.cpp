#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {

void answer_with_tables(const Call& call, const request::List& list, Shown shown) {
  constexpr std::size_t tables_per_page = 100;
  const GameType* wanted = list.game ? &game_type(*list.game) : nullptr;
  const Directory& directory = call.hall.rooms.directory();
  const auto& lobby = shown == Shown::lobby ? directory.lobby() : directory.unfinished();

  JsonWriter json = call.begin_answer("tables");
  json.key("tables").begin_array();
  std::size_t listed = 0;
  TableId last;
  std::optional<TableId> next;
  for (auto id = list.after ? lobby.upper_bound(*list.after) : lobby.begin(); id != lobby.end();
       ++id) {
    const Room& room = call.hall.rooms.at(*id);
    if (wanted != nullptr && &room.table.type() != wanted) continue;
    if (listed++ == tables_per_page) {
      next = last;
      break;
    }
    room.table.write_listing_fields(json.begin_object());
    json.field("away", room.away()).end_object();
    last = *id;
  }
  call.answer(json.end_array().optional_field("next", next));
}

void handle(const Call& call, const request::List& list) {
  answer_with_tables(call, list, Shown::lobby);
}

void handle(const Call& call, Room& room, const request::Stats&) {
  JsonWriter json = call.begin_answer("stats");
  room.table.game().write_statistics(json.field("table", room.table.id()).key("seats"));
  call.answer(json);
}

}  // namespace dicehall
