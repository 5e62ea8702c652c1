#include "server/store/postgres/inspect.hpp"

#include "server/store/fold.hpp"
#include "server/store/packing.hpp"
#include "server/store/postgres/database.hpp"

namespace dicehall {
namespace {

void inspect_table(postgres::Database& database, TableId id, const Inspector& inspector) try {
  // One statement, so that a game in play is seen at one moment.
  auto rows = database.query(
      "SELECT 0 AS seq, header, snapshot, snapshot_seq, ended, NULL::bytea FROM dicehall.tables"
      "  WHERE id = $1 UNION ALL"
      " SELECT first, NULL, NULL, last, NULL, packed FROM dicehall.folds WHERE table_id = $1"
      " UNION ALL"
      " SELECT seq, body, NULL, seq, NULL, NULL FROM dicehall.updates WHERE table_id = $1"
      " ORDER BY 1",
      {id.number});
  if (!rows.next()) return;
  StoredTable stored{
      id, rows.text(1), rows.text(2), rows.integer(3), rows.integer(3), !rows.is_null(4)};
  UpdateRange updates(0, INT64_MAX);
  while (rows.next()) {
    stored.last_seq = std::max(stored.last_seq, rows.integer(3));
    updates.add(rows.integer(0), rows.is_null(1) ? unpack(rows.bytes(5)) : rows.text(1));
  }
  inspector.inspect(stored, updates.take());
} catch (const StoreDamage& damage) {
  inspector.fault("table " + id.to_string() + ": " + damage.what());
}

}  // namespace

void inspect_postgres_store(const std::string& url, const Inspector& inspector) {
  postgres::Database database(url);
  if (database.integer("SELECT 1 FROM dicehall.hall WHERE to_regclass('dicehall.folds') IS NULL") !=
      0)
    throw StoreError(Inspector::older_format);
  for (auto ids = database.query("SELECT id FROM dicehall.tables ORDER BY id"); ids.next();)
    inspect_table(database, {ids.integer(0)}, inspector);
}

}  // namespace dicehall
