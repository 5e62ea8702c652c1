#include "server/store/postgres/postgres_queries.hpp"

#include "server/store/fold.hpp"
#include "server/store/packing.hpp"

namespace dicehall {

std::optional<StoredTable> PostgresQueries::table(TableId id) {
  auto row = database().query(
      "SELECT header, snapshot, snapshot_seq,"
      " greatest(snapshot_seq, (SELECT max(seq) FROM updates WHERE table_id = id),"
      "  (SELECT max(last) FROM folds WHERE table_id = id)), ended, owner"
      " FROM tables WHERE id = $1",
      {id});
  if (!row.next()) return {};
  StoredTable stored{id,
                     row.text(0),
                     row.text(1),
                     row.integer(2),
                     row.integer(3),
                     !row.is_null(4),
                     row.integer(5) == postgres::set_aside_epoch};
  add_scripts({&stored, 1});
  return stored;
}

std::vector<std::string> PostgresQueries::updates(TableId table, Seq after, Seq last) {
  // One statement, since another node may be folding them.
  auto rows = database().query(
      "SELECT first, NULL, packed FROM folds"
      "  WHERE table_id = $1 AND last > $2 AND last < $3::bigint + $4 AND first <= $3"
      " UNION ALL SELECT seq, body, NULL FROM updates"
      "  WHERE table_id = $1 AND seq > $2 AND seq <= $3 ORDER BY 1",
      {table, after, last, Fold::max_updates});
  UpdateRange range(after, last);
  while (rows.next())
    range.add(rows.integer(0), rows.is_null(1) ? unpack(rows.bytes(2)) : rows.text(1));
  return range.take();
}

std::set<TableId> PostgresQueries::tables_set_aside() {
  auto rows = database().query("SELECT id FROM tables WHERE owner = $1 AND ended IS NULL",
                               {postgres::set_aside_epoch});
  std::set<TableId> tables;
  while (rows.next()) tables.insert({rows.integer(0)});
  return tables;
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
  sql::Values values{query.after.value_or(TableId{-1}), query.count};
  const char* sql = "SELECT table_id, body FROM listings WHERE table_id > $1 ORDER BY 1 LIMIT $2";
  if (query.game) {
    values.emplace_back(*query.game);
    sql =
        "SELECT table_id, body FROM listings"
        " WHERE in_lobby AND game = $3 AND table_id > $1 ORDER BY 1 LIMIT $2";
  } else if (query.lobby_only) {
    sql =
        "SELECT table_id, body FROM listings WHERE in_lobby AND table_id > $1 ORDER BY 1 LIMIT $2";
  }
  auto rows = database().query(sql, values);
  Listings listings;
  while (rows.next()) listings[{rows.integer(0)}] = rows.text(1);
  return listings;
}

}  // namespace dicehall
