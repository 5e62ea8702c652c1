#include "server/store/sqlite/sqlite_queries.hpp"

#include "server/store/sqlite/folds.hpp"

namespace dicehall {

std::optional<StoredTable> SqliteQueries::table(TableId id) {
  // The tail comes first, since a commit may fold it meanwhile.
  const Seq end_of_tail = log_.end_of_tail(id);
  auto row = database_.query(
      "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE id = ?",
      {id});
  if (!row.next()) return {};
  StoredTable stored = table_at(row, end_of_tail);
  add_scripts({&stored, 1});
  return stored;
}

std::vector<std::string> SqliteQueries::updates(TableId table, Seq after, Seq last) {
  return log_.range(database_, table, after, last);
}

std::vector<StoredTable> SqliteQueries::unfinished_tables() {
  std::vector<StoredTable> tables;
  // This needs only an index, so that a damaged page of rows costs no more than those on it.
  auto numbers = database_.query("SELECT number FROM tables WHERE ended IS NULL");
  while (numbers.next()) tables.push_back(recover_table(numbers.integer(0)));
  add_scripts(tables);
  return tables;
}

StoredTable SqliteQueries::recover_table(std::int64_t number) try {
  auto row = database_.query(
      "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE number = ?",
      {number});
  if (!row.next()) throw StoreDamage("its row is missing");
  StoredTable stored = table_at(row, log_.end_of_tail({row.integer(0)}));
  if (stored.last_seq > stored.snapshot_seq) {
    stored.later_updates = updates(stored.id, stored.snapshot_seq, stored.last_seq);
  } else {
    stored.snapshot_update = update_if_sound(stored.id, stored.last_seq);
  }
  add_chat(*this, stored);
  return stored;
} catch (const StoreDamage& damage) {
  const TableId id{database_.integer(
      "SELECT id FROM tables INDEXED BY sqlite_autoindex_tables_1 WHERE +number = ? AND id >= 0",
      {number})};
  return {.id = id, .damage = damage.what()};
}

std::optional<std::string> SqliteQueries::update_if_sound(TableId table, Seq seq) try {
  const auto found = updates(table, seq - 1, seq);
  return found.empty() ? std::nullopt : std::optional(found.front());
} catch (const StoreDamage&) {
  return {};
}

StoredTable SqliteQueries::table_at(const sql::Rows& row, Seq end_of_tail) const {
  const TableId id{row.integer(0)};
  const Seq logged = end_of_tail != 0 ? end_of_tail : sqlite::folded_through(database_, id);
  return {.id = id,
          .header = row.text(1),
          .snapshot = row.text(2),
          .snapshot_seq = row.integer(3),
          .last_seq = std::max(row.integer(3), logged),
          .ended = row.boolean(4),
          .is_set_aside = log_.is_set_aside(id)};
}

}  // namespace dicehall
