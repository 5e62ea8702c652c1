#pragma once

#include "server/store/maintenance.hpp"
#include "server/store/sqlite/update_log.hpp"

namespace dicehall {

/// The part of maintenance that knows how SQLite keeps updates.
class SqliteMaintenance final : public Maintenance {
 public:
  SqliteMaintenance(sqlite::Database& database, UpdateLog& log) : database_(database), log_(log) {}

  bool tidy() override { return log_.trim(); }

 private:
  sql::Database& database() override { return database_; }

  bool expire_tables(const Cutoffs& cutoffs, DamagedParts& damaged, Expired& expired) override;
  /// True if that was the last part of the table in that row.
  bool expire_part_of(std::int64_t number);

  std::int64_t erase_in_unfolded(const Player& player, std::int64_t from,
                                 Unerased& unerased) override;
  void erase_in_commit(const Player& player, UpdateLog::Number number);
  void erase_in_tails(const Player& player, Unerased& unerased);

  sqlite::Database& database_;
  UpdateLog& log_;
};

}  // namespace dicehall
