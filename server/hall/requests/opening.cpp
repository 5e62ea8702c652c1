#include "server/hall/requests/opening.hpp"

#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

/// Tables that a player made and deserted count toward the limit too, but give way to new ones.
void make_room(const Call& call) {
  Context& hall = call.hall;
  require_room_for_a_table(hall);
  require_room_for_a_seat(call);
  const auto tables = hall.rooms.directory().tables_of(call.player().id);
  if (!reaches_limit(tables.size(), hall.settings.tables_per_player)) return;
  for (const TableId id : tables) {
    Room& room = hall.rooms.at(id);
    if (!room.table.is_deserted() || room.table.creator() != call.player().id) continue;
    hall.rooms.publish_change(room, room.table.close("abandoned", hall.now));
    return;
  }
}

struct Lookup {
  std::optional<StoredTable> same_key;
  bool id_taken = false;
};

Room* find_earlier(Context& hall, const Opening& opening, const Lookup& stored) {
  if (!opening.key) return nullptr;
  // Another connection may have used the key since the store was read.
  for (const TableId id : hall.rooms.directory().tables_of(opening.creator)) {
    Room& room = hall.rooms.at(id);
    if (room.key == opening.key && room.table.creator() == opening.creator) return &room;
  }
  if (!stored.same_key) return nullptr;
  Room& room = load_for_request(hall, *stored.same_key);
  return opening.key_outlives_table || !room.table.over() ? &room : nullptr;
}

Room& open_new(const Call& call, const Opening& opening) {
  Context& hall = call.hall;
  Table table(opening.setup, opening.creator, hall.random(), hall.now);
  call.check_entry(table, {});
  make_room(call);
  std::string header = table.header(opening.setup.practice);
  return hall.rooms.open(std::move(table), std::move(header), opening.key);
}

}  // namespace

void find_or_open(const Call& call, Opening opening,
                  std::function<void(const Call&, Room&, bool is_new)> then) {
  opening.setup.id = TableId::from_random(call.hall.random());
  const auto look_up = [id = opening.setup.id, creator = opening.creator,
                        key = opening.key](Store& store) {
    return Lookup{key ? store.find_table(creator, *key) : std::nullopt,
                  store.find_table(id).has_value()};
  };
  call.after_read(look_up, [opening = std::move(opening), then = std::move(then)](
                               const Call& resumed, const Lookup& stored) {
    if (stored.same_key && is_out_of_reach(resumed.hall, *stored.same_key) &&
        !opening.has_looked_again) {
      Opening again = opening;
      again.has_looked_again = true;
      find_or_open(resumed, again, then);
    } else if (Room* earlier = find_earlier(resumed.hall, opening, stored)) {
      resumed.check_entry(earlier->table, {});
      then(resumed, *earlier, false);
    } else if (stored.id_taken || resumed.hall.rooms.find(opening.setup.id) != nullptr) {
      find_or_open(resumed, opening, then);
    } else {
      then(resumed, open_new(resumed, opening), true);
    }
  });
}

}  // namespace dicehall
