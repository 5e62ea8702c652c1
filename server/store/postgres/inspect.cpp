#include "server/store/postgres/inspect.hpp"

#include "server/store/postgres/format.hpp"
#include "server/store/postgres/postgres_queries.hpp"

namespace dicehall {
namespace {

void inspect_table(Queries& queries, TableId id, const Inspector& inspector) try {
  const auto stored = queries.table(id);
  if (!stored) return;  // It has expired meanwhile.
  inspector.inspect(*stored, [&](Seq after, Seq last) { return queries.updates(id, after, last); });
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
  database.send("SET search_path = dicehall");
  const postgres::Lease no_lease(0, {});
  PostgresQueries queries([&]() -> auto& { return database; }, no_lease);
  for (auto ids = database.query("SELECT id FROM tables ORDER BY id"); ids.next();) {
    // So that a game in play is seen at one moment.
    database.send("BEGIN ISOLATION LEVEL REPEATABLE READ");
    inspect_table(queries, ids.table(0), inspector);
    database.query("ROLLBACK");
  }
}

}  // namespace dicehall
