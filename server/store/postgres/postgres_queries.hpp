#pragma once

#include <functional>

#include "server/store/postgres/lease.hpp"
#include "server/store/queries.hpp"

namespace dicehall {

class PostgresQueries final : public Queries {
 public:
  /// The tables under `lease` are not elsewhere.
  PostgresQueries(std::function<postgres::Database&()> database, const postgres::Lease& lease)
      : database_(std::move(database)), lease_(lease) {}

  postgres::Database& database() override { return database_(); }
  std::optional<StoredTable> table(TableId id) override;
  std::vector<std::string> updates(TableId table, Seq after, Seq last) override;
  std::set<TableId> tables_set_aside() override;
  PlayerTables tables_elsewhere(const PlayerId& player) override;
  Listings listings_elsewhere(const ListingQuery& query) override;

 private:
  std::function<postgres::Database&()> database_;
  const postgres::Lease& lease_;
};

}  // namespace dicehall
