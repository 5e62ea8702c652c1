#pragma once

#include "server/store/postgres/lease.hpp"

namespace dicehall::postgres {

/// A server's way into the database: a connection that is made again after it fails, and the lease
/// that it writes under.
class Connection {
 public:
  /// Throws StoreError if a server that this one cannot share the database with is using it.
  Connection(std::string url, bool alone, Lease lease);

  Database& database();
  Lease& lease() { return lease_; }
  bool is_alone() const { return alone_; }
  /// Rolls back whatever has not been committed.
  void close() { database_.reset(); }

 private:
  bool try_to_lock();

  std::string url_;
  bool alone_;
  Lease lease_;
  std::optional<Database> database_;
};

}  // namespace dicehall::postgres
