#pragma once

#include <utility>

#include "server/store/postgres/postgres_maintenance.hpp"
#include "server/store/postgres/postgres_reader.hpp"

namespace dicehall {

/// The store in a PostgreSQL database. It connects again by itself after a failure.
class PostgresStore final : public Store {
 public:
  /// A server that keeps renewing its lease.
  struct Member {
    std::int64_t node = 0;
    Duration lease_length{};
    bool is_alone = false;
  };

  /// Alone or without a `member`, it takes the whole database, and refuses one that any server is
  /// using.
  explicit PostgresStore(std::string url, std::optional<Member> member = {});

  postgres::Database& database() { return connection_.database(); }
  postgres::Lease& lease() { return connection_.lease(); }
  /// Becomes the owner of up to `count` unfinished tables that have none.
  Recovered adopt(std::int64_t count);

  std::optional<std::string_view> mark_if_copied(Time now) override;
  /// A node of a cluster gets no tables here, but from `adopt`.
  Recovered recover() override;
  Committed commit(const Work& work) override;
  void read(Operation<Queries>& operation) override { reader_.read(operation); }

  // Between commits, for a server that is alone and has lost its lease.

  /// Whatever was not committed must be dropped first.
  void reload_at_next_commit() { must_reload_ = true; }
  std::optional<Recovered> take_reloaded() { return std::exchange(reloaded_, {}); }
  /// Whether it could not reload because another server has the database.
  bool is_replaced() const { return is_replaced_; }

  Queries& queries() override { return queries_; }
  Maintenance& maintenance() override { return maintenance_; }

 private:
  void reload();
  void write(const std::vector<Record>& records);
  std::vector<Microseconds> run_operations(const Work& work);
  std::int64_t size();

  PostgresReader reader_;
  postgres::Connection connection_;
  PostgresQueries queries_{[this]() -> auto& { return database(); }, lease()};
  PostgresMaintenance maintenance_{connection_};
  std::int64_t size_ = 0;
  Microseconds size_good_until_{};
  bool must_reload_ = false;
  bool is_replaced_ = false;
  std::optional<Recovered> reloaded_;
};

}  // namespace dicehall
