#include "server/store/sqlite/folds.hpp"

#include "server/store/packing.hpp"

namespace dicehall::sqlite {
namespace {

void note_mentions(Database& database, TableId table, Seq last, const std::set<PlayerId>& players) {
  for (const PlayerId& player : players)
    database.run("INSERT OR IGNORE INTO mentions VALUES (?,?,?)", {player, table, last});
}

/// False if none were left.
bool fold_some_single_updates(Database& database) {
  constexpr std::size_t bytes_at_once = std::size_t{16} * 1024 * 1024;
  std::map<TableId, std::vector<Fold>> tables;
  std::int64_t position = 0;
  std::size_t bytes = 0;
  for (auto rows =
           database.query("SELECT position, table_id, seq, body FROM updates ORDER BY position");
       bytes < bytes_at_once && rows.next();) {
    position = rows.integer(0);
    const std::string update = rows.text(3);
    add_update(tables[{rows.integer(1)}], rows.integer(2), update);
    bytes += update.size();
  }
  database.run("BEGIN");
  database.run("DELETE FROM updates WHERE position <= ?", {position});
  for (const auto& [table, folds] : tables) write_folds(database, table, folds);
  if (tables.empty()) note_all_mentions(database);
  database.run("COMMIT");
  return !tables.empty();
}

}  // namespace

void write_folds(Database& database, TableId table, const std::vector<Fold>& folds) {
  for (const Fold& fold : folds) {
    database.run("INSERT OR IGNORE INTO folds VALUES (NULL,?,?,?,?)",
                 {table, fold.first, fold.last, blob(pack(fold.lines, Packing::tight))});
    note_mentions(database, table, fold.last, players_named_in(fold.lines));
  }
}

void note_mentions_in_header(Database& database, TableId table, std::string_view header) {
  note_mentions(database, table, 0, players_named_in(header));
}

void note_all_mentions(Database& database) {
  for (auto rows = database.query("SELECT id, header FROM tables"); rows.next();)
    note_mentions_in_header(database, {rows.integer(0)}, rows.text(1));
  scan_past_damage(database,
                   "SELECT number, table_id, last, packed FROM folds WHERE number >= ? ORDER BY 1",
                   1, [&](const Statement& row) {
                     note_mentions(database, {row.integer(1)}, row.integer(2),
                                   players_named_in(unpack(row.text(3))));
                   });
}

Seq folded_through(Database& database, TableId table) {
  return database.integer("SELECT max(last) FROM folds WHERE table_id = ?", {table});
}

void fold_single_updates(Database& database) {
  while (fold_some_single_updates(database)) {
  }
}

}  // namespace dicehall::sqlite
