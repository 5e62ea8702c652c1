#pragma once

#include <atomic>

#include "server/store/postgres/postgres_queries.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// A server's second connection, for reads outside its commits. It is made when it is first needed.
class PostgresReader {
 public:
  explicit PostgresReader(std::string url) : url_(std::move(url)) {}

  void read(Operation<Queries>& operation);
  /// From any thread. After a failover, it could be left with a database that no longer changes.
  void connect_again() { is_suspect_ = true; }

 private:
  postgres::Database& database();

  std::string url_;
  std::optional<postgres::Database> database_;
  std::atomic<bool> is_suspect_ = false;
  const postgres::Lease no_lease_{0, {}};
  PostgresQueries queries_{[this]() -> auto& { return database(); }, no_lease_};
};

}  // namespace dicehall
