#pragma once

#include "server/store/queries.hpp"
#include "server/store/sqlite/update_log.hpp"

namespace dicehall {

class SqliteQueries final : public Queries {
 public:
  SqliteQueries(sqlite::Database& database, UpdateLog& log) : database_(database), log_(log) {}

  sql::Database& database() override { return database_; }
  std::optional<StoredTable> table(TableId id) override;
  std::vector<std::string> updates(TableId table, Seq after, Seq last) override;
  std::set<TableId> tables_set_aside() override { return log_.tables_set_aside(); }

  /// As they are recovered.
  std::vector<StoredTable> unfinished_tables();

 private:
  StoredTable recover_table(std::int64_t number);
  std::optional<std::string> update_if_sound(TableId table, Seq seq);
  StoredTable table_at(const sql::Rows& row, Seq end_of_tail) const;

  sqlite::Database& database_;
  UpdateLog& log_;
};

}  // namespace dicehall
