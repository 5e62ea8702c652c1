#include "server/store/postgres/lease.hpp"

namespace dicehall::postgres {

void Lease::label(Database& database) const {
  database.query("SELECT set_config('application_name', 'dicehall ' || $1, false)", {epoch_});
}

void Lease::acquire(Database& database) {
  if (epoch_ != 0) return;
  epoch_ = database.integer(
      "INSERT INTO leases (node, expires)"
      " VALUES ($1, clock_timestamp() + $2 * interval '1 ms') RETURNING epoch",
      {node_, length_.count()});
  label(database);
}

bool Lease::begin_commit(Database& database) {
  acquire(database);
  commit_began_ = std::chrono::steady_clock::now();
  database.send("BEGIN ISOLATION LEVEL READ COMMITTED");
  Rows renewed = database.query(
      "UPDATE leases SET expires = clock_timestamp() + $2 * interval '1 ms',"
      " commit_before = last_commit, last_commit = $3 WHERE epoch = $1 RETURNING commit_before",
      {epoch_, length_.count(), commits_ + 1});
  // A database that has fewer of our commits than were acknowledged has gone back in time.
  lost_ = !renewed.next() || renewed.integer(0) < commits_;
  if (lost_) throw StoreError("this server's lease has ended, and its tables pass to another");
  return renewed.integer(0) == commits_;
}

void Lease::end_commit(Database& database) {
  if (std::chrono::steady_clock::now() - commit_began_ > length_ / 4) {
    database.send(
        "UPDATE leases SET expires = clock_timestamp() + $2 * interval '1 ms' WHERE epoch = $1",
        {epoch_, length_.count()});
  }
  database.query("COMMIT");
  ++commits_;
}

void revoke_lease(Database& database, std::int64_t epoch) {
  database.query("DELETE FROM leases WHERE epoch = $1", {epoch});
  database.query("UPDATE tables SET owner = NULL WHERE owner = $1 AND ended IS NULL", {epoch});
}

}  // namespace dicehall::postgres
