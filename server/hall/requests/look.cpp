#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

constexpr std::int64_t tables_per_page = 100;

void add_own_listings(Rooms& rooms, const ListingQuery& query, Listings& listings) {
  const auto& ids = query.lobby_only ? rooms.directory().lobby() : rooms.directory().unfinished();
  std::int64_t added = 0;
  for (auto id = query.after ? ids.upper_bound(*query.after) : ids.begin();
       id != ids.end() && added < query.count; ++id) {
    const Room& room = rooms.at(*id);
    if (query.game && room.table.type().name != *query.game) continue;
    listings[*id] = room.listing();
    ++added;
  }
}

}  // namespace

void answer_with_tables(const Call& call, const request::List& list, Shown shown) {
  // One more than a page shows whether there is a next.
  const ListingQuery query{list.game ? std::optional(game_type(*list.game).name) : std::nullopt,
                           shown == Shown::lobby, list.after, tables_per_page + 1};
  const auto answer = [query](const Call& resumed, Listings listings) {
    add_own_listings(resumed.hall.rooms, query, listings);
    JsonWriter json = resumed.begin_answer("tables");
    json.key("tables").begin_array();
    auto entry = listings.begin();
    for (auto room_left = tables_per_page; room_left > 0 && entry != listings.end(); --room_left)
      json.raw((entry++)->second);
    json.end_array();
    if (entry != listings.end()) json.field("next", std::prev(entry)->first);
    resumed.answer(json);
  };
  if (call.hall.settings.shares_store) {
    call.after_read([query](Store& store) { return store.listings_elsewhere(query); }, answer);
  } else {
    answer(call, {});
  }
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
