#include "server/store/postgres/postgres_queries.hpp"

#include "server/store/rows.hpp"

namespace dicehall {

std::optional<Player> PostgresQueries::player_with_token(const Bytes32& token_hash) {
  auto row = database().query("SELECT id, name, bot, last_seen FROM players WHERE token_hash = $1",
                              {to_hex(token_hash)});
  return next_player(row);
}

std::optional<Player> PostgresQueries::player(const PlayerId& id) {
  auto row = database().query("SELECT id, name, bot, last_seen FROM players WHERE id = $1", {id});
  auto found = next_player(row);
  // libpq cuts a parameter short at a NUL.
  return found && found->id == id ? found : std::nullopt;
}

std::vector<Player> PostgresQueries::players(const PlayerId& after, std::int64_t count) {
  auto rows = database().query(
      "SELECT id, name, bot, last_seen FROM players WHERE id > $1 ORDER BY id LIMIT $2",
      {after, count});
  return players_in(std::move(rows));
}

std::vector<std::string> PostgresQueries::bans() {
  return texts_in(database().query("SELECT who FROM bans"));
}

Rating PostgresQueries::rating_of(const PlayerId& player) {
  auto row = database().query(
      "SELECT rating, deviation, volatility FROM players WHERE id = $1 AND games > 0", {player});
  return row.next() ? Rating{row.real(0), row.real(1), row.real(2)} : Rating{};
}

std::vector<Standing> PostgresQueries::leaderboard(std::int64_t count) {
  auto rows = database().query(
      "SELECT id, name, bot, last_seen, rating, deviation, games FROM players"
      " WHERE rating IS NOT NULL ORDER BY rating - 2 * deviation DESC LIMIT $1",
      {count});
  return standings_in(std::move(rows));
}

std::vector<PastGame> PostgresQueries::past_games(const PlayerId& player, std::int64_t before,
                                                  std::int64_t count) {
  auto rows = database().query(
      "SELECT number, table_id, ended, game, outcome, against, rating FROM results"
      " WHERE player = $1 AND number < $2 ORDER BY number DESC LIMIT $3",
      {player, before, count});
  return past_games_in(std::move(rows));
}

std::optional<StoredTable> PostgresQueries::table(TableId id) {
  auto row = database().query(
      "SELECT header, snapshot, snapshot_seq,"
      " greatest(snapshot_seq, (SELECT max(seq) FROM updates WHERE table_id = id)), ended, owner"
      " FROM tables WHERE id = $1",
      {id.number});
  if (!row.next()) return {};
  return StoredTable{id,
                     row.text(0),
                     row.text(1),
                     row.integer(2),
                     row.integer(3),
                     !row.is_null(4),
                     row.integer(5) == postgres::set_aside_epoch};
}

std::optional<StoredTable> PostgresQueries::table_with_key(const PlayerId& creator,
                                                           const std::string& key) {
  // Adding 0 keeps the planner from walking the index of all numbers.
  auto row = database().query(
      "SELECT id FROM tables WHERE creator = $1 AND key = $2 ORDER BY number + 0 DESC LIMIT 1",
      {creator, key});
  return row.next() ? table({row.integer(0)}) : std::nullopt;
}

std::vector<std::string> PostgresQueries::updates(TableId table, Seq after, Seq last) {
  return texts_in(database().query(
      "SELECT body FROM updates WHERE table_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq",
      {table.number, after, last}));
}

PlayerTables PostgresQueries::tables_elsewhere(const PlayerId& player) {
  auto rows = database().query(
      "SELECT table_id, $1::text = ANY (seated) FROM listings"
      " WHERE (seated || invited) @> ARRAY[$1] AND owner <> $2",
      {player, connection_.lease().epoch()});
  PlayerTables tables;
  while (rows.next()) (rows.boolean(1) ? tables.seated : tables.invited).insert({rows.integer(0)});
  return tables;
}

Listings PostgresQueries::listings_elsewhere(const ListingQuery& query) {
  // It gives this server's own too, since passing over them could mean reading them all.
  std::vector<postgres::Parameter> parameters{query.after.value_or(TableId{-1}).number,
                                              query.count};
  const char* sql = "SELECT table_id, body FROM listings WHERE table_id > $1 ORDER BY 1 LIMIT $2";
  if (query.game) {
    parameters.emplace_back(*query.game);
    sql =
        "SELECT table_id, body FROM listings"
        " WHERE in_lobby AND game = $3 AND table_id > $1 ORDER BY 1 LIMIT $2";
  } else if (query.lobby_only) {
    sql =
        "SELECT table_id, body FROM listings WHERE in_lobby AND table_id > $1 ORDER BY 1 LIMIT $2";
  }
  auto rows = database().query(sql, parameters);
  Listings listings;
  while (rows.next()) listings[{rows.integer(0)}] = rows.text(1);
  return listings;
}

}  // namespace dicehall
