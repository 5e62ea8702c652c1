#include "server/store/postgres/connection.hpp"

#include <algorithm>
#include <bit>
#include <thread>

#include "common/crypto/crypto.hpp"
#include "server/store/postgres/format.hpp"

namespace dicehall::postgres {
namespace {

using std::chrono::seconds;

/// Ends the sessions of servers that have let their leases run out, but for those in the middle of
/// a statement. A lone server of version 1, as node 0, renews only when busy, and must be let be.
void end_silent_sessions(Database& database) {
  database.query(
      "SELECT pg_terminate_backend(pid) FROM (SELECT pid FROM leases JOIN pg_stat_activity"
      "  ON application_name = 'dicehall ' || epoch AND datname = current_database()"
      "  WHERE usename = current_user AND node <> 0 AND expires < clock_timestamp()"
      "  AND wait_event_type = 'Client' AND state_change < clock_timestamp() - interval '0.5 s'"
      "  OFFSET 0) AS silent");
}

/// When the last lease of a connected server ends, or 0 if they all have.
std::int64_t end_of_leases(Database& database) {
  return database.integer(
      "SELECT (extract(epoch FROM max(expires)) * 1000)::bigint FROM leases JOIN pg_stat_activity"
      " ON application_name = 'dicehall ' || epoch AND datname = current_database()"
      " WHERE node <> 0 AND expires > clock_timestamp()");
}

}  // namespace

Connection::Connection(std::string url, bool alone, Lease lease)
    : url_(std::move(url)),
      alone_(alone),
      lease_(lease),
      mark_(std::bit_cast<std::array<std::int64_t, 4>>(random_bytes())[0]) {
  database_.emplace(url_).require_own_session();
  set_up_session();
  database_->wait_without_limit();
  if (!wait_for_lock()) {
    refuse_older_servers(database());
    throw StoreError(
        "the database is in use by another server; servers that share one all need --nats");
  }
}

Database& Connection::database() {
  if (database_ && database_->is_open()) return *database_;
  has_lock_ = false;
  database_.emplace(url_);
  set_up_session();
  return *database_;
}

void Connection::set_up_session() {
  // A node that stalls in a transaction must not hold the others up until their leases end too.
  const Duration patience = alone_ ? std::chrono::minutes(1) : lease_.length();
  // Plans are made once, perhaps while the tables are empty, and must not come to rely on that.
  // The keepalives end the session of a host that has died with no lease to be judged by.
  database_->query(
      "SELECT set_config('search_path', 'dicehall', false),"
      " set_config('idle_in_transaction_session_timeout', $1, false),"
      " set_config('lock_timeout', $2, false),"
      " set_config('tcp_keepalives_idle', '5', false),"
      " set_config('tcp_keepalives_interval', '2', false),"
      " set_config('tcp_keepalives_count', '5', false),"
      " set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),"
      " set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', "
      "'on'), false)",
      {patience.count() / 2, patience.count() / 4});
  end_previous_session();
  lease_.label(*database_);
}

/// The database may not have heard that it broke, and then it keeps its locks. It is known by a
/// lock and not by its process, which a pool passes on to others.
void Connection::end_previous_session() {
  database_->send(
      "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'"
      " AND (classid::bigint << 32 | objid::bigint) = $1 AND pid <> pg_backend_pid()",
      {mark_});
  database_->send("SELECT pg_advisory_lock_shared($1)", {mark_});
}

bool Connection::try_to_lock() {
  Database& open = database();
  has_lock_ =
      has_lock_ ||
      open.integer(alone_ ? "SELECT pg_try_advisory_lock(hashtext('dicehall'))::int"
                          : "SELECT pg_try_advisory_lock_shared(hashtext('dicehall'))::int") != 0;
  return has_lock_;
}

bool Connection::wait_for_lock() {
  const auto now = std::chrono::steady_clock::now;
  // The connection of a server that has just been killed may take a moment to end.
  auto deadline = now() + seconds(3);
  std::optional<std::int64_t> first_end;
  while (!try_to_lock()) {
    if (now() > deadline) return false;
    if (database().integer("SELECT 1 WHERE to_regclass('leases') IS NOT NULL") != 0) {
      end_silent_sessions(database());
      // Until a lease is renewed or runs out, nobody can say whether its holder lives.
      const std::int64_t end = end_of_leases(database());
      if (!first_end) first_end = end;
      if (end != 0 && end == first_end) deadline = std::max(deadline, now() + seconds(2));
    }
    std::this_thread::sleep_for(Duration(100));
  }
  return true;
}

}  // namespace dicehall::postgres
