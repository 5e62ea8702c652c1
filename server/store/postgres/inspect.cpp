#include "server/store/postgres/inspect.hpp"

#include "server/store/postgres/database.hpp"

namespace dicehall {
namespace {

void inspect_table(postgres::Database& database, TableId id, const Inspector& inspector) try {
  // One statement, so that a game in play is seen at one moment.
  auto rows = database.query(
      "SELECT 0 AS seq, header, snapshot, snapshot_seq, ended FROM dicehall.tables WHERE id = $1"
      " UNION ALL SELECT seq, body, NULL, NULL, NULL FROM dicehall.updates WHERE table_id = $1 "
      "ORDER BY 1",
      {id.number});
  if (!rows.next()) return;
  StoredTable stored{
      id, rows.text(1), rows.text(2), rows.integer(3), rows.integer(3), !rows.is_null(4)};
  std::vector<std::string> updates;
  for (; rows.next(); updates.push_back(rows.text(1)))
    stored.last_seq = std::max(stored.last_seq, rows.integer(0));
  inspector.inspect(stored, updates);
} catch (const StoreDamage& damage) {
  inspector.fault("table " + id.to_string() + ": " + damage.what());
}

}  // namespace

void inspect_postgres_store(const std::string& url, const Inspector& inspector) {
  postgres::Database database(url);
  for (auto ids = database.query("SELECT id FROM dicehall.tables ORDER BY id"); ids.next();)
    inspect_table(database, {ids.integer(0)}, inspector);
}

}  // namespace dicehall
