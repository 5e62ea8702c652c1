#include "server/store/postgres/migrate.hpp"

#include <array>

#include "server/store/packing.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/folds.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/identity.hpp"
#include "server/store/sqlite/update_log.hpp"

namespace dicehall {
namespace {

struct Copy {
  std::string_view kind;
  const char* select;
  const char* insert;
};

constexpr std::array copies{
    Copy{"players", "SELECT * FROM players",
         "INSERT INTO players (id, token_hash, name, bot, last_seen, signed_up, address, subject,"
         " site_name) VALUES ($1,$2,$3,$4,$5,$6,$7,$8,$9)"},
    Copy{"ratings",
         "SELECT player, rating, deviation, volatility, games, game FROM ratings"
         " JOIN players ON id = player",
         "INSERT INTO ratings VALUES ($1,$2,$3,$4,$5,$6)"},
    Copy{"credentials", "SELECT credentials.* FROM credentials JOIN players ON id = player",
         "INSERT INTO credentials VALUES ($1,$2,$3,$4,$5)"},
    Copy{"bans", "SELECT * FROM orders WHERE kind = 'ban'",
         "INSERT INTO orders VALUES ($1,$2,$3,$4)"},
    Copy{"other orders", "SELECT * FROM orders WHERE kind <> 'ban'",
         "INSERT INTO orders VALUES ($1,$2,$3,$4)"},
    Copy{"reports", "SELECT reports.* FROM reports JOIN players ON id = player",
         "INSERT INTO reports VALUES ($1,$2,$3,$4,$5)"},
    Copy{"times of service", "SELECT * FROM service",
         "INSERT INTO service VALUES ($1,$2,$3) ON CONFLICT DO NOTHING"},
    Copy{"scripts", "SELECT * FROM scripts",
         "INSERT INTO scripts VALUES ($1,$2) ON CONFLICT DO NOTHING"},
    Copy{"tables",
         "SELECT id, number, creator, key, from_backup OR stale_dice <> '', ended, snapshot_seq,"
         " header, snapshot, iif(ended IS NULL, 1, NULL), lasting FROM tables, hall",
         "INSERT INTO tables VALUES ($1,$2,$3,$4,NULL,$5,$6,$7,$8,$9,$10,$11)"},
    Copy{"lines of chat", "SELECT * FROM chat", "INSERT INTO chat VALUES ($1,$2,$3,$4,$5,$6)"},
    Copy{"mentions of players",
         "SELECT mentions.* FROM mentions JOIN tables ON id = table_id WHERE ended IS NOT NULL",
         "INSERT INTO mentions VALUES ($1,$2,$3)"},
    Copy{"results", "SELECT * FROM results",
         "INSERT INTO results VALUES ($1,$2,$3,$4,$5,$6,$7,$8,$9,$10)"},
};

void copy_rows(const Copy& copy, sqlite::Database& from, postgres::Database& to,
               const MigrationProgress& progress) {
  constexpr std::size_t rows_in_flight = 1000;
  std::size_t count = 0;
  for (auto rows = from.start(copy.select); rows.next();) {
    to.send(copy.insert, rows.values());
    if (++count % rows_in_flight != 0) continue;
    to.query("SELECT");
    progress(copy.kind, count, false);
  }
  to.query("SELECT");
  progress(copy.kind, count, true);
}

/// A finished table keeps its folds, and the others' updates become rows of their own.
void copy_logs(sqlite::Database& from, postgres::Database& to, const MigrationProgress& progress) {
  UpdateLog log(from);
  if (!log.load()) throw StoreDamage("some of the latest updates cannot be read");
  std::size_t count = 0;
  for (auto tables = from.query("SELECT id, ended IS NULL FROM tables"); tables.next();) {
    const TableId table{tables.integer(0)};
    const auto send_rows = [&](Seq after, Seq last) {
      for (const std::string& update : log.range(from, table, after, last))
        to.send("INSERT INTO updates VALUES ($1,$2,$3)", {table, ++after, update});
    };
    for (auto folds = from.query(
             "SELECT first, last, packed FROM folds WHERE table_id = ? ORDER BY last", {table});
         folds.next();) {
      const Seq first = folds.integer(0);
      const Seq last = folds.integer(1);
      if (tables.boolean(1)) {
        send_rows(first - 1, last);
      } else {
        to.send("INSERT INTO folds VALUES ($1,$2,$3,$4)",
                {table, first, last, blob(folds.text(2))});
      }
      to.query("SELECT");
    }
    const Seq folded = sqlite::folded_through(from, table);
    const Seq last = std::max(folded, log.end_of_tail(table));
    send_rows(folded, last);
    progress("updates", count += last, false);
  }
  progress("updates", count, true);
}

}  // namespace

void migrate_to_postgres(const std::string& sqlite_file, const std::string& url,
                         const MigrationProgress& progress) {
  sqlite::Database from = sqlite::open_known_format(sqlite_file);
  sqlite::upgrade(from);
  PostgresStore store(url);
  postgres::Database& to = store.database();
  to.send("BEGIN");
  if (to.integer("SELECT 1 WHERE EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM tables) OR "
                 "EXISTS (SELECT FROM orders)") != 0) {
    throw StoreError("the database holds a store already; migrate into an empty one");
  }
  const Time now = std::chrono::floor<Duration>(std::chrono::system_clock::now());
  if (sqlite::sign_of_a_copy(from, sqlite_file, now)) from.run("UPDATE hall SET from_backup = 1");
  postgres::mark_as_original(to);
  for (const Copy& copy : copies) copy_rows(copy, from, to, progress);
  copy_logs(from, to, progress);
  to.send("SELECT setval('tables_number_seq', max(number)) FROM tables");
  to.send("SELECT setval('results_number_seq', max(number)) FROM results");
  to.send("SELECT setval('reports_number_seq', max(number)) FROM reports");
  to.query("COMMIT");
  from.run("UPDATE hall SET from_backup = 1");
}

void mark_as_restored(const std::string& url) {
  PostgresStore store(url);
  postgres::Database& database = store.database();
  database.send("BEGIN");
  postgres::revoke_all_and_rekey(database);
  // The original may still be running, on the same NATS.
  database.send("UPDATE hall SET name = DEFAULT");
  database.query("COMMIT");
}

}  // namespace dicehall
