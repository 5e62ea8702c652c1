#include "server/store/postgres/lease.hpp"

#include "server/store/postgres/format.hpp"

namespace dicehall::postgres {
namespace {

bool has_lease(Database& database, std::int64_t node, std::int64_t epoch) {
  return database.integer("SELECT 1 FROM leases WHERE node = $1 AND epoch = $2", {node, epoch}) !=
         0;
}

}  // namespace

void Lease::label(Database& database) {
  instance_ = database.integer(
      "SELECT (extract(epoch FROM pg_postmaster_start_time()) * 1000000)::bigint,"
      " set_config('application_name', 'dicehall ' || $1, false)",
      {epoch_});
}

void Lease::acquire(Database& database) {
  if (epoch_ != 0) return;
  epoch_ = database.integer(
      "INSERT INTO leases (format, node, expires)"
      " VALUES ($3, $1, clock_timestamp() + $2 * interval '1 ms') RETURNING epoch",
      {node_, length_.count(), present_format()});
  label(database);
  trusted_instance_ = instance_;
}

bool Lease::begin_commit(Database& database) {
  acquire(database);
  commit_began_ = std::chrono::steady_clock::now();
  database.send("BEGIN ISOLATION LEVEL READ COMMITTED");
  auto renewed = database.query(
      "UPDATE leases SET expires = clock_timestamp() + $2 * interval '1 ms',"
      " commit_before = last_commit, last_commit = $3 WHERE epoch = $1 AND node = $4"
      " RETURNING commit_before",
      {epoch_, length_.count(), commits_ + 1, node_});
  const bool exists = renewed.next();
  if (!exists || renewed.integer(0) < commits_) lose(database, exists);
  // It has all our commits, so it is as good as the one that crashed or was replaced.
  if (trusted_instance_ != instance_) mark_as_original(database);
  return renewed.integer(0) == commits_;
}

/// A database that has fewer of our commits than were acknowledged has gone back in time. If the
/// count is gone too, and this is not the PostgreSQL that had it, nothing shows that it has not.
/// The lease counts as lost only once that is on record, so a failure here is tried again.
void Lease::lose(Database& database, bool lacks_commits) {
  database.query("ROLLBACK");
  const bool is_suspect = lacks_commits || instance_ != trusted_instance_ || !is_original(database);
  database.send("BEGIN ISOLATION LEVEL READ COMMITTED");
  if (is_suspect) database.send("LOCK leases IN EXCLUSIVE MODE");
  // The first to see it leaves a lease in the instance's name, so that the others need not rekey.
  const bool is_on_record =
      database.integer("SELECT 1 FROM leases WHERE node = $1", {instance_}) != 0;
  // Had that been done since this lease was taken, it would have ended this one too.
  if (is_suspect &&
      (!is_on_record || !is_original(database) || has_lease(database, node_, epoch_))) {
    revoke_all_and_rekey(database);
    database.send(
        "INSERT INTO leases (format, node, expires, on_bus)"
        " VALUES ($2, $1, now() + interval '1 min', false)",
        {instance_, present_format()});
  }
  database.query("COMMIT");
  lost_ = true;
  if (!is_suspect && !is_on_record)
    throw StoreError("this server's lease has ended, and its tables pass to another");
  throw StoreError(
      std::string(lacks_commits || is_on_record ? "the database has" : "the database may have") +
      " gone back in time, as after a failover to a standby that lagged. Secrets that it holds may"
      " have been revealed, so every unfinished table is rekeyed");
}

void Lease::end_commit(Database& database) {
  if (std::chrono::steady_clock::now() - commit_began_ > length_ / 4) {
    database.send(
        "UPDATE leases SET expires = clock_timestamp() + $2 * interval '1 ms' WHERE epoch = $1",
        {epoch_, length_.count()});
  }
  database.query("COMMIT");
  ++commits_;
  trusted_instance_ = instance_;
}

bool is_original(Database& database) {
  return database.integer(
             "SELECT 1 FROM identity, pg_database WHERE datname = current_database()"
             " AND mark = concat_ws(' ', identity.xmin, identity.tableoid, oid)") != 0;
}

void mark_as_original(Database& database) {
  database.send(
      "INSERT INTO identity SELECT concat_ws(' ', pg_current_xact_id()::xid, "
      "'identity'::regclass::oid, oid)"
      " FROM pg_database WHERE datname = current_database()");
}

void revoke_all_and_rekey(Database& database) {
  // Waits for the commits under way, and lets no new lease adopt a table in between.
  database.send("LOCK leases IN EXCLUSIVE MODE");
  database.send("DELETE FROM leases");
  database.send("UPDATE tables SET owner = NULL, from_backup = true WHERE ended IS NULL");
  database.send("DELETE FROM identity");
  mark_as_original(database);
}

void revoke_lease(Database& database, std::int64_t epoch) {
  database.query("DELETE FROM leases WHERE epoch = $1", {epoch});
  database.query("UPDATE tables SET owner = NULL WHERE owner = $1 AND ended IS NULL", {epoch});
}

}  // namespace dicehall::postgres
