#include "server/hall/requests/opening.hpp"

namespace dicehall {
namespace {

struct Lookup {
  std::optional<StoredTable> same_key;
  bool id_taken = false;
};

Lookup look_up(Queries& queries, TableId id, const PlayerId& creator,
               const std::optional<std::string>& key) {
  return {key ? with_ending(queries, queries.table_with_key(creator, *key)) : std::nullopt,
          queries.table(id).has_value()};
}

Async<Lookup> look_up_settled(Request& request, const Opening& opening) {
  const auto ask = [&] {
    return request.query(look_up, opening.setup.id, opening.creator, opening.key);
  };
  Lookup stored = co_await ask();
  // It may have ended, and left memory, while the store was being asked.
  if (stored.same_key && request.rooms().is_out_of_reach(*stored.same_key)) stored = co_await ask();
  co_return stored;
}

Room* find_earlier(Rooms& rooms, const Opening& opening, const Lookup& stored) {
  if (!opening.key) return nullptr;
  // Another connection may have used the key since the store was asked.
  for (const TableId id : rooms.index().tables_of(opening.creator)) {
    Room& room = rooms.at(id);
    if (room.key == opening.key && room.table.creator() == opening.creator) return &room;
  }
  if (!stored.same_key) return nullptr;
  Room& room = rooms.reach(*stored.same_key);
  return opening.key_outlives_table || !room.table.over() ? &room : nullptr;
}

Room& open_new(const Request& request, const Opening& opening) {
  Table table(opening.setup, opening.creator, request.random(), request.now());
  request.rooms().require_subscription_allowed(request.connection(), table.id());
  if (table.tournament() != nullptr) request.rooms().require_tournament_allowed(opening.creator);
  request.rooms().require_table_allowed(request.payer());
  request.rooms().make_way_for_a_table(request.player().id);
  // For its header and its snapshot.
  request.owe(Pacer::Lane::requests, 8 * Pacer::usual_bytes);
  return request.rooms().open(std::move(table), opening.setup.practice, opening.key,
                              request.session().address());
}

}  // namespace

Async<Opened> find_or_open(Request& request, Opening opening) {
  while (true) {
    opening.setup.id = TableId::from_random(request.random());
    const Lookup stored = co_await look_up_settled(request, opening);
    if (Room* earlier = find_earlier(request.rooms(), opening, stored)) co_return Opened{earlier};
    if (!stored.id_taken && request.rooms().find(opening.setup.id) == nullptr)
      co_return Opened{&open_new(request, opening), true};
  }
}

}  // namespace dicehall
