#include "server/store/postgres/postgres_store.hpp"

#include <algorithm>

#include "server/store/postgres/format.hpp"
#include "server/store/postgres/postgres_records.hpp"

namespace dicehall {
namespace {

/// A savepoint stands before it. If the connection is lost, the whole commit is.
template <class Side>
void run_in_savepoint(postgres::Database& database, Operation<Side>& operation, Side& side) {
  operation.failure.reset();
  operation.met_damage = false;
  try {
    operation.run(side);
    if constexpr (std::is_same_v<Side, Maintenance>) database.query("SAVEPOINT sound");
  } catch (const StoreError& error) {
    if (!database.is_open()) throw;
    database.query("ROLLBACK TO SAVEPOINT sound");
    operation.fail(error);
  }
}

}  // namespace

PostgresStore::PostgresStore(std::string url, std::optional<Member> member)
    : reader_(url),
      connection_(std::move(url), !member || member->is_alone,
                  member ? postgres::Lease(member->node, member->lease_length)
                         : postgres::Lease(0, std::chrono::minutes(1))) {
  postgres::upgrade(database());
}

std::optional<std::string_view> PostgresStore::mark_if_copied(Time now) {
  postgres::Database& open = database();
  const auto look = [&] {
    // A node whose clock is wrong must not disturb those that are serving.
    const bool is_served =
        open.integer(
            "SELECT 1 FROM leases JOIN pg_stat_activity ON application_name = 'dicehall ' || epoch"
            " AND datname = current_database()") != 0;
    return sign_of_a_copy(postgres::is_original(open),
                          is_served ? std::vector<Service>() : services_if_sound(open), now);
  };
  if (!look()) return {};
  // Of the nodes that start together, only the first finds anything.
  open.send("BEGIN ISOLATION LEVEL READ COMMITTED");
  open.send("SET LOCAL lock_timeout = 0");
  open.send("LOCK leases IN EXCLUSIVE MODE");
  const auto sign = look();
  const bool has_games = open.integer("SELECT 1 FROM tables WHERE ended IS NULL LIMIT 1") != 0;
  if (sign) postgres::revoke_all_and_rekey(open);
  if (sign) open.send("UPDATE service SET wall = $1", {now});
  open.query("COMMIT");
  return has_games ? sign : std::nullopt;
}

Recovered PostgresStore::recover() {
  Recovered recovered{.orders = queries_.orders(), .services = services_if_sound(database())};
  // This version may be able to restore them.
  database().query("UPDATE tables SET owner = NULL WHERE owner = $1 AND ended IS NULL",
                   {postgres::set_aside_epoch});
  database().query("DELETE FROM bulletins WHERE epoch <> ALL (SELECT epoch FROM leases)");
  lease().start_afresh();
  lease().acquire(database());
  if (!connection_.is_alone()) return recovered;

  database().send("DELETE FROM leases WHERE epoch <> $1", {lease().epoch()});
  database().send("DELETE FROM listings");
  database().query("UPDATE tables SET owner = NULL WHERE ended IS NULL");
  constexpr std::int64_t at_once = 1000;
  for (Recovered part; !(part = adopt(at_once)).live_tables.empty();) {
    std::ranges::move(part.live_tables, std::back_inserter(recovered.live_tables));
  }
  return recovered;
}

Recovered PostgresStore::adopt(std::int64_t count) {
  auto rows = database().query(
      "UPDATE tables SET owner = $1 WHERE id = ANY (ARRAY(SELECT id FROM tables"
      "  WHERE owner IS NULL AND ended IS NULL LIMIT $2 FOR UPDATE SKIP LOCKED))"
      " AND EXISTS (SELECT FROM leases WHERE epoch = $1)"
      " RETURNING id, header, snapshot, snapshot_seq, from_backup",
      {lease().epoch(), count});
  Recovered adopted;
  std::vector<std::int64_t> ids;
  while (rows.next()) {
    ids.push_back(rows.integer(0));
    adopted.live_tables.push_back(
        {{ids.back()}, rows.text(1), rows.text(2), rows.integer(3), rows.integer(3)});
    adopted.live_tables.back().needs_new_dice = rows.boolean(4);
  }
  if (ids.empty()) return adopted;
  auto updates = database().query(
      "SELECT place, seq, body FROM unnest($1::bigint[]) WITH ORDINALITY AS adopted (id, place)"
      " JOIN tables USING (id), LATERAL (SELECT seq, body FROM updates"
      "  WHERE table_id = id AND seq >= snapshot_seq ORDER BY seq) AS later ORDER BY place, seq",
      {ids});
  while (updates.next()) {
    StoredTable& table = adopted.live_tables.at(updates.integer(0) - 1);
    table.last_seq = updates.integer(1);
    if (table.last_seq == table.snapshot_seq) {
      table.snapshot_update = updates.text(2);
    } else {
      table.later_updates.push_back(updates.text(2));
    }
  }
  auto chat = database().query(
      "SELECT number, player, name, seat, text, place"
      " FROM unnest($1::bigint[]) WITH ORDINALITY AS adopted (id, place), LATERAL (SELECT * FROM "
      "chat"
      "  WHERE table_id = id ORDER BY number DESC LIMIT $2) AS latest ORDER BY place, number",
      {ids, ChatLine::max_shown});
  while (chat.next())
    adopted.live_tables.at(chat.integer(5) - 1).chat.push_back(chat_line_at(chat));
  queries().add_scripts(adopted.live_tables);
  return adopted;
}

Committed PostgresStore::commit(const Work& work) {
  Committed committed;
  try {
    if (must_reload_) reload();
    connection_.try_to_lock();
    // If it was made before, the operations still hold what they found then.
    if (lease().begin_commit(database())) {
      committed.records = time_of([&] { write(work.records); });
      for (const auto& change : work.ownership) change();
      committed.operations = run_operations(work);
    }
    if (max_bytes != 0) committed.space.limit_to(max_bytes, size());
    lease().end_commit(database());
  } catch (const StoreError&) {
    connection_.close();
    reader_.connect_again();
    throw;
  }
  return committed;
}

/// It takes a look at each of the database's files.
std::int64_t PostgresStore::size() {
  if (read_stopwatch() < size_good_until_) return size_;
  size_good_until_ = read_stopwatch() + std::chrono::seconds(1);
  return size_ = database().integer("SELECT pg_database_size(current_database())");
}

void PostgresStore::reload() {
  is_replaced_ = !connection_.wait_for_lock();
  if (is_replaced_) throw StoreError("the database is in use by another server");
  reloaded_ = recover();
  must_reload_ = false;
}

void PostgresStore::write(const std::vector<Record>& records) {
  postgres::send_records(connection_, queries_, records);
  // They are waited for so that their time can be told. That of the updates is nobody's.
  const auto is_update = [](const Record& one) {
    return std::holds_alternative<record::Update>(one);
  };
  if (!std::ranges::all_of(records, is_update)) database().query("SELECT");
}

/// Inside the transaction, whose lock on the lease keeps it from being revoked meanwhile.
std::vector<Microseconds> PostgresStore::run_operations(const Work& work) {
  std::vector<Microseconds> times;
  if (work.maintenance.empty() && work.queries.empty()) return times;
  postgres::Database& open = database();
  open.query("SAVEPOINT sound");
  for (const auto& job : work.maintenance)
    times.push_back(time_of([&] { run_in_savepoint(open, *job, maintenance()); }));
  // Every move in the commit waits too, while a query waits for a locked table.
  if (!work.queries.empty()) {
    open.send("SET LOCAL lock_timeout = 20");
    open.send("SAVEPOINT sound");
  }
  for (const auto& query : work.queries)
    times.push_back(time_of([&] { run_in_savepoint(open, *query, queries()); }));
  return times;
}

}  // namespace dicehall
