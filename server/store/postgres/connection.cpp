#include "server/store/postgres/connection.hpp"

#include <thread>

namespace dicehall::postgres {

Connection::Connection(std::string url, bool alone, Lease lease)
    : url_(std::move(url)), alone_(alone), lease_(lease) {
  // The connection of a server that has just been killed may take a moment to end.
  for (int tries_left = 30; !try_to_lock(); --tries_left) {
    if (tries_left == 0) {
      throw StoreError(
          "the database is in use by another server; servers that share one all need --nats");
    }
    std::this_thread::sleep_for(Duration(100));
  }
}

Database& Connection::database() {
  if (database_ && database_->is_open()) return *database_;
  database_.emplace(url_);
  // A server that stalls in a transaction must not hold the others up until their leases end too.
  // Plans are made once, perhaps while the tables are empty, and must not come to rely on that.
  database_->query(
      "SELECT set_config('search_path', 'dicehall', false),"
      " set_config('idle_in_transaction_session_timeout', $1, false),"
      " set_config('lock_timeout', $2, false),"
      " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
      " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', "
      "'on'), false)",
      {lease_.length().count() / 2, lease_.length().count() / 4});
  lease_.label(*database_);
  if (lease_.epoch() != 0) try_to_lock();
  return *database_;
}

/// This only turns a second server away politely. What keeps the data safe is the lease.
bool Connection::try_to_lock() {
  return database().integer(
             alone_ ? "SELECT pg_try_advisory_lock(hashtext('dicehall'))::int"
                    : "SELECT pg_try_advisory_lock_shared(hashtext('dicehall'))::int") != 0;
}

}  // namespace dicehall::postgres
