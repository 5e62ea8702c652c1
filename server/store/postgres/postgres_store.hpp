#pragma once

#include "server/store/postgres/postgres_maintenance.hpp"
#include "server/store/postgres/postgres_queries.hpp"

namespace dicehall {

/// The store in a PostgreSQL database. It connects again by itself after a failure.
class PostgresStore final : public Store {
 public:
  /// A server that is one of several.
  struct Member {
    std::int64_t node = 0;
    Duration lease_length{};
  };

  /// Without a `member`, it takes the whole database, and refuses one that any server is using.
  explicit PostgresStore(std::string url, std::optional<Member> member = {});

  postgres::Database& database() { return connection_.database(); }
  postgres::Lease& lease() { return connection_.lease(); }
  /// Becomes the owner of up to `count` unfinished tables that have none.
  Recovered adopt(std::int64_t count);

  /// A member gets no tables here, but from `adopt`.
  Recovered recover() override;
  void commit(const Work& work) override;

  Queries& queries() override { return queries_; }
  Maintenance& maintenance() override { return maintenance_; }

 private:
  void run_operations(const Work& work);

  postgres::Connection connection_;
  PostgresQueries queries_{connection_};
  PostgresMaintenance maintenance_{connection_};
};

}  // namespace dicehall
