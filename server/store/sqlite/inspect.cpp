#include "server/store/sqlite/inspect.hpp"

#include <filesystem>

#include "common/text/text.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/sqlite_queries.hpp"

namespace dicehall {
namespace {

void inspect_pages(sqlite::Database& database, const Inspector& inspector) try {
  for (auto rows = database.query("PRAGMA integrity_check(20)"); rows.next();) {
    for (const std::string& line : lines_of(rows.text(0))) {
      if (line != "ok" && !line.starts_with("***")) inspector.fault("the file: " + line);
    }
  }
} catch (const StoreDamage& damage) {
  inspector.fault(std::string("the file: ") + damage.what());
}

void inspect_table(Queries& queries, TableId id, const Inspector& inspector) try {
  const auto stored = queries.table(id);
  if (!stored) throw StoreDamage("its row is missing");
  inspector.inspect(*stored, [&](Seq after, Seq last) { return queries.updates(id, after, last); });
} catch (const StoreDamage& damage) {
  inspector.fault("table " + id.to_string() + ": " + damage.what());
}

}  // namespace

void inspect_sqlite_store(const std::string& file, const Inspector& inspector) try {
  // A log that a crash has left stays as it is. One that opening the store makes is removed again.
  const bool has_log = std::filesystem::exists(file + "-wal");
  sqlite::Database database = sqlite::open_known_format(file);
  database.checkpoint_on_close(!has_log);
  database.run("BEGIN");
  inspect_pages(database, inspector);
  if (database.integer("PRAGMA user_version") < sqlite::present_format)
    throw StoreError(Inspector::older_format);
  UpdateLog log(database);
  SqliteQueries queries(database, log);
  try {
    if (database.integer("SELECT count(*) FROM hall") != 1)
      throw StoreDamage("the row that says where they begin is missing");
    if (!log.load()) throw StoreDamage("some cannot be read");
  } catch (const StoreDamage& damage) {
    inspector.fault(std::string("the latest updates: ") + damage.what());
  }
  try {
    for (auto ids = database.query("SELECT id FROM tables ORDER BY id"); ids.next();)
      inspect_table(queries, {ids.integer(0)}, inspector);
  } catch (const StoreDamage& damage) {
    inspector.fault(std::string("not every table can be checked: ") + damage.what());
  }
} catch (const StoreError& error) {
  throw StoreError(file + ": " + error.what());
}

}  // namespace dicehall
