#include <fmt/format.h>

#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Refusal(ErrorCode::bad_request, cause);
}

std::vector<std::optional<Occupant>> arrange_seats(const request::Create& create,
                                                   const GameType& type, const Player& creator) {
  const std::size_t count =
      create.seats.value_or(create.lineup.empty() ? type.default_seats : create.lineup.size());
  if (count < type.min_seats) {
    refuse(fmt::format("`seats` must be {} to {} for {}", type.min_seats, max_seats, type.name));
  }
  auto lineup = create.lineup;
  if (lineup.empty()) {
    if (create.bots.size() >= count) {
      refuse(fmt::format("`bots` leaves you none of the {} `seats`; ask for more seats", count));
    }
    lineup.resize(count - create.bots.size());
    lineup.insert(lineup.end(), create.bots.begin(), create.bots.end());
  }
  if (lineup.size() != count) refuse("`lineup` must have one entry for each of the `seats`");

  std::vector<std::optional<Occupant>> seats;
  for (const auto& strategy : lineup) {
    if (strategy) require_strategy(type, *strategy, create.lineup.empty() ? "bots" : "lineup");
    seats.push_back(strategy ? std::optional(Occupant::house(*strategy)) : std::nullopt);
  }
  const auto free = std::ranges::find_if(seats, [](const auto& seat) { return !seat; });
  if (free != seats.end()) *free = Occupant{creator.id, creator.name};
  return seats;
}

TableSetup plan_table(const Call& call, const request::Create& create) {
  const GameType& type = game_type(create.game);
  TableSetup setup{.id = TableId::from_random(call.hall.random()),
                   .type = &type,
                   .options = create.options ? *create.options : JsonValue::parse("{}"),
                   .seats = arrange_seats(create, type, call.player()),
                   .turn_time = create.turn_time.value_or(call.hall.settings.turn_time),
                   .is_private = create.is_private,
                   .practice = create.practice};
  if (setup.practice) {
    type.fit_practice(*setup.practice, setup.seats.size());
    if (!setup.practice->seed) setup.practice->seed = seed_from(call.hall.random());
  }
  return setup;
}

/// Tables that a player made and deserted count toward the limit too, but give way to new ones.
void make_room(const Call& call) {
  Context& hall = call.hall;
  if (reaches_limit(hall.rooms.directory().table_count(), hall.settings.max_tables)) {
    throw Refusal(ErrorCode::too_many_tables, "the server has all the tables that it can hold");
  }
  require_room_for_a_seat(call);
  const auto tables = hall.rooms.directory().tables_of(call.player().id);
  if (!reaches_limit(tables.size(), hall.settings.tables_per_player)) return;
  for (const TableId id : tables) {
    Room& room = hall.rooms.at(id);
    if (!room.table.is_deserted()) continue;
    hall.rooms.publish_change(room, room.table.close("abandoned", hall.now));
    return;
  }
}

struct Lookup {
  std::optional<StoredTable> same_key;
  bool id_taken = false;
};

void open_table(const Call& call, const request::Create& create, const TableSetup& setup,
                const Lookup& stored) {
  Context& hall = call.hall;
  Room* earlier = stored.same_key ? &load_for_request(hall, *stored.same_key) : nullptr;
  // Another of the player's connections may have used the key since the store was read.
  for (const TableId id : hall.rooms.directory().tables_of(call.player().id)) {
    Room& room = hall.rooms.at(id);
    if (create.key && room.key == create.key && room.table.creator() == call.player().id) {
      earlier = &room;
    }
  }
  if (earlier != nullptr) {
    call.check_entry(earlier->table, {});
    call.enter(*earlier);
  } else if (stored.id_taken || hall.rooms.find(setup.id) != nullptr) {
    handle(call, create);
  } else {
    Table table(setup, call.player().id, hall.random(), hall.now);
    call.check_entry(table, {});
    make_room(call);
    std::string header = table.header(setup.practice);
    call.enter(hall.rooms.open(std::move(table), std::move(header), create.key));
  }
}

}  // namespace

void handle(const Call& call, const request::Create& create) {
  const TableSetup setup = plan_table(call, create);
  call.after_read(
      [id = setup.id, creator = call.player().id, key = create.key](Store& store) {
        return Lookup{key ? store.find_table(creator, *key) : std::nullopt,
                      store.find_table(id).has_value()};
      },
      [create, setup](const Call& resumed, const Lookup& stored) {
        open_table(resumed, create, setup, stored);
      });
}

}  // namespace dicehall
