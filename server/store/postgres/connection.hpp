#pragma once

#include "server/store/postgres/lease.hpp"

namespace dicehall::postgres {

/// A server's way into the database: a connection that is made again after it fails, and the lease
/// that it writes under.
class Connection {
 public:
  /// Throws StoreError if a server that this one cannot share the database with is using it. Its
  /// first connection waits without limit, until it is told otherwise.
  Connection(std::string url, bool alone, Lease lease);

  Database& database();
  Lease& lease() { return lease_; }
  bool is_alone() const { return alone_; }
  /// Rolls back whatever has not been committed.
  void close() { database_.reset(); }

  /// The lock only turns a second server away politely. What keeps the data safe is the lease. A
  /// new connection is without it.
  bool try_to_lock();
  /// Takes it from a server that has gone silent, once its lease has run out. False if one lives.
  bool wait_for_lock();

 private:
  void set_up_session();
  void end_previous_session();

  std::string url_;
  bool alone_;
  Lease lease_;
  std::int64_t mark_;  ///< The key of a lock that only this server's sessions hold.
  std::optional<Database> database_;
  bool has_lock_ = false;
};

}  // namespace dicehall::postgres
