#include "server/store/postgres/inspect.hpp"

#include "server/store/postgres/format.hpp"
#include "server/store/postgres/updates.hpp"

namespace dicehall {
namespace {

void inspect_table(postgres::Database& database, TableId id, const Inspector& inspector) try {
  auto row = database.query(
      "SELECT header, snapshot, snapshot_seq, greatest(snapshot_seq,"
      "  (SELECT max(seq) FROM dicehall.updates WHERE table_id = id),"
      "  (SELECT max(last) FROM dicehall.folds WHERE table_id = id)), ended"
      " FROM dicehall.tables WHERE id = $1",
      {id.number});
  if (!row.next()) return;
  inspector.inspect(
      {id, row.text(0), row.text(1), row.integer(2), row.integer(3), !row.is_null(4)},
      [&](Seq after, Seq last) { return postgres::updates_of(database, id, after, last); });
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
