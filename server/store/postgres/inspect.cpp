#include "server/store/postgres/inspect.hpp"

#include "server/store/fold.hpp"
#include "server/store/packing.hpp"
#include "server/store/postgres/format.hpp"

namespace dicehall {
namespace {

std::vector<std::string> updates_of(postgres::Database& database, TableId id, Seq after, Seq last) {
  auto rows = database.query(
      "SELECT first, NULL, packed FROM dicehall.folds"
      "  WHERE table_id = $1 AND last > $2 AND last < $3::bigint + $4 AND first <= $3"
      " UNION ALL SELECT seq, body, NULL FROM dicehall.updates"
      "  WHERE table_id = $1 AND seq > $2 AND seq <= $3 ORDER BY 1",
      {id.number, after, last, Fold::max_updates});
  UpdateRange range(after, last);
  while (rows.next())
    range.add(rows.integer(0), rows.is_null(1) ? unpack(rows.bytes(2)) : rows.text(1));
  return range.take();
}

void inspect_table(postgres::Database& database, TableId id, const Inspector& inspector) try {
  auto row = database.query(
      "SELECT header, snapshot, snapshot_seq, greatest(snapshot_seq,"
      "  (SELECT max(seq) FROM dicehall.updates WHERE table_id = id),"
      "  (SELECT max(last) FROM dicehall.folds WHERE table_id = id)), ended"
      " FROM dicehall.tables WHERE id = $1",
      {id.number});
  if (!row.next()) return;
  inspector.inspect({id, row.text(0), row.text(1), row.integer(2), row.integer(3), !row.is_null(4)},
                    [&](Seq after, Seq last) { return updates_of(database, id, after, last); });
} catch (const StoreDamage& damage) {
  inspector.fault("table " + id.to_string() + ": " + damage.what());
}

postgres::Database open_existing(const std::string& url) {
  postgres::Database database(url);
  database.require_own_session();
  database.wait_without_limit();
  if (postgres::format_of(database) == 0)
    throw StoreError("there is no store in the database " + database.name());
  return database;
}

}  // namespace

void require_postgres_store(const std::string& url) {
  open_existing(url);
}

void inspect_postgres_store(const std::string& url, const Inspector& inspector) {
  postgres::Database database = open_existing(url);
  if (postgres::format_of(database) < postgres::present_format())
    throw StoreError(Inspector::older_format);
  for (auto ids = database.query("SELECT id FROM dicehall.tables ORDER BY id"); ids.next();) {
    // So that a game in play is seen at one moment.
    database.send("BEGIN ISOLATION LEVEL REPEATABLE READ");
    inspect_table(database, {ids.integer(0)}, inspector);
    database.query("ROLLBACK");
  }
}

}  // namespace dicehall
