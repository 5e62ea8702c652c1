#pragma once

#include "server/store/sqlite/update_log.hpp"
#include "server/store/store.hpp"

namespace dicehall {

class SqliteMaintenance final : public Maintenance {
 public:
  SqliteMaintenance(sqlite::Database& database, UpdateLog& log) : database_(database), log_(log) {}

  bool expire(Time cutoff) override;
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from) override;

 private:
  std::optional<TableId> oldest_table_ended_before(Time cutoff);
  /// True if there may be more.
  bool expire_results(Time cutoff);

  sqlite::Database& database_;
  UpdateLog& log_;
};

}  // namespace dicehall
