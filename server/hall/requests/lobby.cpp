#include "server/hall/requests/handlers.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {
namespace {

constexpr std::int64_t tables_per_page = 100;

void add_own_listings(Rooms& rooms, const ListingQuery& query, Listings& listings) {
  const auto& ids = query.lobby_only ? rooms.index().lobby(query.game) : rooms.index().unfinished();
  std::int64_t added = 0;
  for (auto id = query.after ? ids.upper_bound(*query.after) : ids.begin();
       id != ids.end() && added < query.count; ++id) {
    listings[*id] = rooms.at(*id).listing();
    ++added;
  }
}

Async<> add_tables_set_aside(Request& request, const ListingQuery& query, Listings& listings) {
  const auto tables = co_await request.query(&Queries::tables_set_aside);
  for (const TableId table : tables) {
    if (table <= query.after) continue;
    JsonWriter json;
    json.begin_object().field("table", table).field("status", "damaged");
    listings[table] = json.end_object().take();
  }
}

/// A finished tournament is among its organiser's results, against its own name.
std::pair<PlayerTables, std::vector<PastGame>> find_own(Queries& queries, const PlayerId& player) {
  constexpr std::int64_t most_held = 5;
  return {queries.tables_elsewhere(player),
          queries.past_games(player, tournaments::Tournament::in_place_of_a_game, INT64_MAX,
                             most_held)};
}

}  // namespace

Reply list_tables(Request& request, const request::List& asked, Shown shown) {
  // One more than a page shows whether there is a next.
  const ListingQuery query{
      asked.game ? std::optional<std::string_view>(request.settings().game(*asked.game).name)
                 : std::nullopt,
      shown == Shown::lobby, asked.after, tables_per_page + 1};
  Listings listings = co_await request.wait_for(request.services().peers.listings(query));
  if (shown == Shown::all) co_await add_tables_set_aside(request, query, listings);
  add_own_listings(request.rooms(), query, listings);

  message::Tables page;
  auto entry = listings.begin();
  while (std::ssize(page.tables) < tables_per_page && entry != listings.end())
    page.tables.emplace_back((entry++)->second);
  if (entry != listings.end()) page.next = std::prev(entry)->first;
  request.answer(page);
}

Reply handle(Request& request, const request::List& asked) {
  return list_tables(request, asked, Shown::lobby);
}

message::OwnTables own_tables(PlayerTables here, const PlayerTables& elsewhere) {
  here.seated.insert(elsewhere.seated.begin(), elsewhere.seated.end());
  here.invited.insert(elsewhere.invited.begin(), elsewhere.invited.end());
  here.tournaments.insert(elsewhere.tournaments.begin(), elsewhere.tournaments.end());
  return {{here.seated.begin(), here.seated.end()},
          {here.invited.begin(), here.invited.end()},
          {here.tournaments.begin(), here.tournaments.end()}};
}

Reply handle(Request& request, const request::Mine& /*asked*/) {
  request.session().follow_the_player();
  const PlayerId player = request.player().id;
  const auto found = co_await request.look_up(find_own, player);
  message::Mine mine{own_tables(request.rooms().tables_of(player), found.first)};
  for (const PastGame& held : found.second)
    mine.held.push_back(
        {held.table, JsonValue::parse(held.against).texts().at(0), unix_ms(held.ended)});
  request.answer(mine, request.session().sign_in());
}

Reply handle(Request& request, const request::Games& /*asked*/) {
  request.answer(request.settings().games_on(*request.settings().shelf()));
  co_return;
}

}  // namespace dicehall
