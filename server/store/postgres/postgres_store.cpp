// PostgresStore's connection, its commits, and how it comes by its tables.

#include "server/store/postgres/postgres_store.hpp"

#include <algorithm>
#include <thread>

#include "server/store/postgres/format.hpp"

namespace dicehall {

PostgresStore::PostgresStore(std::string url, std::optional<Member> member)
    : url_(std::move(url)),
      alone_(!member),
      lease_(member ? member->node : 0, member ? member->lease_length : std::chrono::minutes(1)) {
  // The connection of a server that has just been killed may take a moment to end.
  for (int tries_left = 30; !try_to_lock(); --tries_left) {
    if (tries_left == 0) {
      throw StoreError(
          "the database is in use by another server; servers that share one all need --nats");
    }
    std::this_thread::sleep_for(Duration(100));
  }
  postgres::upgrade(database());
}

postgres::Database& PostgresStore::database() {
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
bool PostgresStore::try_to_lock() {
  return database().integer(
             alone_ ? "SELECT pg_try_advisory_lock(hashtext('dicehall'))::int"
                    : "SELECT pg_try_advisory_lock_shared(hashtext('dicehall'))::int") != 0;
}

Recovered PostgresStore::recover() {
  Recovered recovered{.bans = bans()};
  lease_.start_afresh();
  lease_.acquire(database());
  if (!alone_) return recovered;

  database().send("DELETE FROM leases WHERE epoch <> $1", {lease_.epoch()});
  database().send("DELETE FROM listings");
  database().query("UPDATE tables SET owner = NULL WHERE ended IS NULL");
  constexpr std::int64_t at_once = 1000;
  for (Recovered part; !(part = adopt(at_once)).live_tables.empty();) {
    std::ranges::move(part.live_tables, std::back_inserter(recovered.live_tables));
    recovered.from_backup |= part.from_backup;
  }
  return recovered;
}

Recovered PostgresStore::adopt(std::int64_t count) {
  auto rows = database().query(
      "UPDATE tables SET owner = $1 WHERE id = ANY (ARRAY(SELECT id FROM tables"
      "  WHERE owner IS NULL AND ended IS NULL LIMIT $2 FOR UPDATE SKIP LOCKED))"
      " AND EXISTS (SELECT FROM leases WHERE epoch = $1)"
      " RETURNING id, header, snapshot, snapshot_seq, from_backup",
      {lease_.epoch(), count});
  Recovered adopted;
  std::vector<std::int64_t> ids;
  while (rows.next()) {
    ids.push_back(rows.integer(0));
    adopted.live_tables.push_back(
        {{ids.back()}, rows.text(1), rows.text(2), rows.integer(3), rows.integer(3)});
    adopted.from_backup |= rows.boolean(4);
  }
  if (ids.empty()) return adopted;
  auto updates = database().query(
      "SELECT place, seq, body FROM unnest($1::bigint[]) WITH ORDINALITY AS adopted (id, place)"
      " JOIN tables USING (id), LATERAL (SELECT seq, body FROM updates"
      "  WHERE table_id = id AND seq > snapshot_seq ORDER BY seq) AS later ORDER BY place, seq",
      {ids});
  while (updates.next()) {
    StoredTable& table = adopted.live_tables.at(updates.integer(0) - 1);
    table.last_seq = updates.integer(1);
    table.later_updates.push_back(updates.text(2));
  }
  return adopted;
}

void PostgresStore::commit(const Work& work) {
  try {
    // If it was made before, the reads still hold what they found then.
    if (lease_.begin_commit(database())) {
      write(work.records);
      for (const auto& read : work.reads) read(*this);
    }
    lease_.end_commit(database());
  } catch (const StoreError&) {
    database_.reset();
    throw;
  }
}

}  // namespace dicehall
