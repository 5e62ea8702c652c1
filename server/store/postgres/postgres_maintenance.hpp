#pragma once

#include "server/store/maintenance.hpp"
#include "server/store/postgres/connection.hpp"

namespace dicehall {

/// The part of maintenance that knows how PostgreSQL keeps updates, and that other nodes are at
/// work too.
class PostgresMaintenance final : public Maintenance {
 public:
  explicit PostgresMaintenance(postgres::Connection& connection) : connection_(connection) {}

  Expired expire(const Cutoffs& cutoffs) override;
  bool tidy() override;
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from,
                                           Unerased& unerased) override;

 private:
  sql::Database& database() override { return connection_.database(); }

  bool expire_tables(const Cutoffs& cutoffs, DamagedParts& damaged, Expired& expired) override;
  /// Gives how many of the tables are now gone.
  std::int64_t expire_part_of(const std::vector<std::int64_t>& ids);

  void fold_part_of(TableId table, Seq first);

  std::int64_t erase_in_unfolded(const Player& player, std::int64_t from,
                                 Unerased& unerased) override;
  void erase_in_updates(const Player& player, TableId table, Seq after, Seq last,
                        Unerased& unerased);

  postgres::Connection& connection_;
  DamagedParts unfoldable_;
};

}  // namespace dicehall
