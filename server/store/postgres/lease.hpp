#pragma once

#include "server/store/postgres/database.hpp"
#include "server/store/types.hpp"

namespace dicehall::postgres {

/// The owner of a table that has been set aside. No lease has this epoch, and no node adopts it.
inline constexpr std::int64_t set_aside_epoch = -1;

/// A server's right to write its tables: a row of `leases`, whose `epoch` they name as their owner.
///
/// Every commit begins by updating that row. Another server can take the tables only after deleting
/// it, so each commit either ends before the takeover begins, or fails.
class Lease {
 public:
  Lease(std::int64_t node, Duration length) : node_(node), length_(length) {}

  std::int64_t node() const { return node_; }
  std::int64_t epoch() const { return epoch_; }
  Duration length() const { return length_; }
  bool is_lost() const { return lost_; }

  /// Names a new connection after the lease, so that whoever revokes it can end the connection.
  void label(Database& database);
  /// Takes a lease if there is none yet.
  void acquire(Database& database);
  /// Opens a transaction and renews the lease, or throws StoreError. False if this very commit was
  /// made before, and only its acknowledgement went missing.
  bool begin_commit(Database& database);
  /// Renews it again if the commit has been long.
  void end_commit(Database& database);
  /// Lets the next commit take a new lease. Whatever was not committed must be dropped first.
  void start_afresh() { *this = Lease(node_, length_); }

 private:
  [[noreturn]] void lose(Database& database, bool lacks_commits);

  std::int64_t node_;
  Duration length_;
  std::int64_t epoch_ = 0;
  std::int64_t commits_ = 0;
  std::chrono::steady_clock::time_point commit_began_;
  /// When the PostgreSQL server started: the one connected to, and the last that had every commit.
  std::int64_t instance_ = 0;
  std::int64_t trusted_instance_ = 0;
  bool lost_ = false;
};

/// The mark of the original holds what no `pg_dump` keeps: the ids of its transaction, SQL table
/// and database. That table is unlogged, and so is empty in a standby, a base backup, and a
/// snapshot of a running PostgreSQL.
bool is_original(Database& database);
void mark_as_original(Database& database);

/// Inside a transaction. Ends every lease, and marks every unfinished table so that its next owner
/// gives it new secrets.
void revoke_all_and_rekey(Database& database);
/// Ends a lease, and leaves its unfinished tables without an owner.
void revoke_lease(Database& database, std::int64_t epoch);

}  // namespace dicehall::postgres
