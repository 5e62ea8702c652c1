#include "server/store/postgres/postgres_queries.hpp"

#include "server/store/postgres/updates.hpp"
#include "server/store/rows.hpp"

namespace dicehall {

std::optional<Account> PostgresQueries::player_with_token(const Bytes32& token_hash) {
  auto row = database().query(
      "SELECT id, name, bot, last_seen, signed_up, address FROM players WHERE token_hash = $1"
      " OR id = (SELECT player FROM credentials WHERE hash = $1 AND kind = $2)",
      {to_hex(token_hash), credential::token});
  return next_account(row);
}

std::optional<Account> PostgresQueries::player(const PlayerId& id) {
  auto row = database().query(
      "SELECT id, name, bot, last_seen, signed_up, address FROM players WHERE id = $1", {id});
  auto found = next_account(row);
  // libpq cuts a parameter short at a NUL.
  return found && found->id == id ? found : std::nullopt;
}

std::vector<Player> PostgresQueries::players(const PlayerId& after, std::int64_t count) {
  auto rows = database().query(
      "SELECT id, name, bot, last_seen FROM players WHERE id > $1 ORDER BY id LIMIT $2",
      {after, count});
  return players_in(std::move(rows));
}

std::vector<Order> PostgresQueries::orders() {
  return orders_in(
      database().query("SELECT kind, who, text, until FROM orders ORDER BY who, kind"));
}

std::vector<Report> PostgresQueries::reports(const PlayerId& about, std::int64_t after,
                                             std::int64_t count) {
  return reports_in(
      database().query("SELECT number, made, player, body FROM reports WHERE $1::text IN ('', "
                       "player) AND number > $2"
                       " ORDER BY number LIMIT $3",
                       {about, after, count}));
}

Rating PostgresQueries::rating_of(const PlayerId& player, std::string_view game) {
  auto row = database().query(
      "SELECT rating, deviation, volatility FROM ratings WHERE player = $1 AND game = $2",
      {player, game});
  return row.next() ? Rating{row.real(0), row.real(1), row.real(2)} : Rating{};
}

std::vector<Standing> PostgresQueries::leaderboard(std::string_view game, std::int64_t count) {
  return standings_in(database().query(
      "SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings JOIN players"
      " ON id = player WHERE game = $1 ORDER BY rating - 2 * deviation DESC LIMIT $2",
      {game, count}));
}

std::optional<Standing> PostgresQueries::standing_of(const PlayerId& player,
                                                     std::string_view game) {
  auto own = standings_in(
      database().query("SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings"
                       " JOIN players ON id = player WHERE player = $1 AND game = $2",
                       {player, game}));
  if (own.empty()) return {};
  own.front().rank = database().integer(
      "SELECT 1 + (SELECT coalesce(sum(players), 0) FROM bands WHERE game = $1"
      "  AND band > round($2::float8 / 4)) + count(*) FROM ratings WHERE game = $1"
      " AND rating - 2 * deviation > $2 AND rating - 2 * deviation < $2 + 5"
      " AND round((rating - 2 * deviation) / 4) = round($2 / 4)",
      {game, own.front().rating.floor()});
  return own.front();
}

std::vector<RatingChange> PostgresQueries::rating_changes(TableId table) {
  return rating_changes_in(database().query(
      "SELECT player, rating_before, rating FROM results WHERE table_id = $1 AND rating NOTNULL",
      {table.number}));
}

bool PostgresQueries::is_in_a_history(TableId table) {
  return database().integer("SELECT 1 FROM results WHERE table_id = $1", {table.number}) != 0;
}

std::vector<PastGame> PostgresQueries::past_games(const PlayerId& player, std::string_view game,
                                                  std::int64_t before, std::int64_t count) {
  return past_games_in(database().query(
      "SELECT number, table_id, ended, game, outcome, against, rating, rating_before FROM results"
      " WHERE player = $1 AND game = $2 AND number < $3 ORDER BY number DESC LIMIT $4",
      {player, game, before, count}));
}

std::optional<StoredTable> PostgresQueries::table(TableId id) {
  auto row = database().query(
      "SELECT header, snapshot, snapshot_seq,"
      " greatest(snapshot_seq, (SELECT max(seq) FROM updates WHERE table_id = id),"
      "  (SELECT max(last) FROM folds WHERE table_id = id)), ended, owner FROM tables WHERE id = "
      "$1",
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

std::optional<bool> PostgresQueries::has_ended(TableId id) {
  auto row = database().query("SELECT ended IS NOT NULL FROM tables WHERE id = $1", {id.number});
  return row.next() ? std::optional(row.boolean(0)) : std::nullopt;
}

std::optional<TableId> PostgresQueries::table_with_key(const PlayerId& creator,
                                                       const std::string& key) {
  // Adding 0 keeps the planner from walking the index of all numbers.
  auto row = database().query(
      "SELECT id FROM tables WHERE creator = $1 AND key = $2 ORDER BY number + 0 DESC LIMIT 1",
      {creator, key});
  return row.next() ? std::optional(TableId{row.integer(0)}) : std::nullopt;
}

std::set<TableId> PostgresQueries::tables_set_aside() {
  auto rows = database().query("SELECT id FROM tables WHERE owner = $1 AND ended IS NULL",
                               {postgres::set_aside_epoch});
  std::set<TableId> tables;
  while (rows.next()) tables.insert({rows.integer(0)});
  return tables;
}

std::vector<std::string> PostgresQueries::updates(TableId table, Seq after, Seq last) {
  return postgres::updates_of(database(), table, after, last);
}

std::vector<ChatLine> PostgresQueries::chat(TableId table, const std::optional<PlayerId>& speaker) {
  return chat_in(database().query(
      "SELECT number, player, name, seat, text FROM chat"
      " WHERE table_id = $1 AND player = coalesce($2, player) ORDER BY number DESC LIMIT $3",
      {table.number, speaker, ChatLine::max_shown}));
}

PlayerTables PostgresQueries::tables_elsewhere(const PlayerId& player) {
  auto rows = database().query(
      "SELECT table_id, $1::text = ANY (seated), game = 'tournament' FROM listings"
      " WHERE (seated || invited) @> ARRAY[$1] AND owner <> $2",
      {player, lease_.epoch()});
  PlayerTables tables;
  while (rows.next()) {
    auto& kind = rows.boolean(2)   ? tables.tournaments
                 : rows.boolean(1) ? tables.seated
                                   : tables.invited;
    kind.insert({rows.integer(0)});
  }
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
