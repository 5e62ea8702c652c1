#include "server/store/postgres/postgres_maintenance.hpp"

#include <algorithm>

#include "server/store/erasure.hpp"
#include "server/store/fold.hpp"
#include "server/store/packing.hpp"

namespace dicehall {

Expired PostgresMaintenance::expire(const Cutoffs& cutoffs) {
  if (database().integer("SELECT pg_try_advisory_xact_lock(hashtext('dicehall expiry'))::int") == 0)
    return {};
  return Maintenance::expire(cutoffs);
}

bool PostgresMaintenance::expire_tables(const Cutoffs& cutoffs, DamagedParts& damaged,
                                        Expired& expired) {
  const std::vector passed_over(damaged.tables().begin(), damaged.tables().end());
  const auto oldest = [&](Time cutoff, const char* select) {
    std::vector<std::int64_t> ids;
    for (auto rows = database().query(select, {cutoff, passed_over}); rows.next();)
      ids.push_back(rows.integer(0));
    return ids;
  };
  auto ids = oldest(cutoffs.passing,
                    "SELECT id FROM tables WHERE ended < $1 AND NOT lasting AND id <> ALL ($2)"
                    " ORDER BY ended LIMIT 32 FOR UPDATE SKIP LOCKED");
  if (ids.empty()) {
    ids = oldest(cutoffs.lasting,
                 "SELECT id FROM tables WHERE ended < $1 AND id <> ALL ($2)"
                 " ORDER BY ended LIMIT 32 FOR UPDATE SKIP LOCKED");
  }
  if (ids.empty()) return false;
  expired.tables = damaged.try_tables(ids, [&] { return expire_part_of(ids); });
  return true;
}

std::int64_t PostgresMaintenance::expire_part_of(const std::vector<std::int64_t>& ids) {
  database().query(
      "DELETE FROM updates WHERE ctid = ANY (ARRAY("
      " SELECT ctid FROM updates WHERE table_id = ANY ($1) ORDER BY table_id, seq LIMIT 4096))",
      {ids});
  database().query(
      "DELETE FROM folds WHERE ctid = ANY (ARRAY("
      " SELECT ctid FROM folds WHERE table_id = ANY ($1) ORDER BY table_id, last LIMIT 32))",
      {ids});
  return database().integer(
      "WITH gone AS (DELETE FROM tables WHERE id = ANY ($1)"
      "  AND (SELECT max(seq) FROM updates WHERE table_id = id) IS NULL"
      "  AND (SELECT max(last) FROM folds WHERE table_id = id) IS NULL RETURNING id),"
      " words AS (DELETE FROM chat WHERE table_id = ANY (ARRAY(SELECT id FROM gone))),"
      " names AS (DELETE FROM mentions WHERE table_id = ANY (ARRAY(SELECT id FROM gone)))"
      " SELECT count(*) FROM gone",
      {ids});
}

/// Any node may have to read a table that is in play, so its updates are rows of their own at
/// first. They are folded once it is over or has run long.
bool PostgresMaintenance::tidy() {
  constexpr std::int64_t tables_at_once = 4;
  if (database().integer(
          "SELECT pg_try_advisory_xact_lock_shared(hashtext('dicehall folds'))::int") == 0)
    return false;
  auto due = database().query(
      "SELECT id, unfolded_from FROM tables WHERE unfolded_from IS NOT NULL"
      " AND (ended IS NOT NULL OR snapshot_seq >= unfolded_from + 256)"
      " AND (ended IS NOT NULL OR owner = $1) AND id <> ALL ($2)"
      " ORDER BY ended DESC LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED",
      {connection_.lease().epoch(),
       std::vector(unfoldable_.tables().begin(), unfoldable_.tables().end()), tables_at_once});
  bool found_any = false;
  for (; due.next(); found_any = true)
    unfoldable_.try_tables({due.integer(0)},
                           [&] { fold_part_of({due.integer(0)}, due.integer(1)); });
  return found_any;
}

void PostgresMaintenance::fold_part_of(TableId table, Seq first) {
  const auto note_mentions = [&](Seq last, const std::set<PlayerId>& players) {
    database().send("INSERT INTO mentions SELECT unnest($1::text[]), $2, $3 ON CONFLICT DO NOTHING",
                    {std::vector(players.begin(), players.end()), table, last});
  };
  const Seq end = first + Fold::max_updates;
  auto rows = database().query(
      "WITH gone AS (DELETE FROM updates WHERE table_id = $1 AND seq >= $2 AND seq < $3"
      "  RETURNING seq, body)"
      " SELECT * FROM gone UNION ALL SELECT 0, header FROM tables WHERE id = $1 ORDER BY 1",
      {table, first, end});
  if (rows.next() && first == 1) note_mentions(0, players_named_in(rows.text(1)));
  std::vector<Fold> folds;
  while (rows.next()) add_update(folds, rows.integer(0), rows.text(1));
  for (const Fold& fold : folds) {
    database().send("INSERT INTO folds VALUES ($1,$2,$3,$4)",
                    {table, fold.first, fold.last, blob(pack(fold.lines, Packing::tight))});
    note_mentions(fold.last, players_named_in(fold.lines));
  }
  database().query(
      "UPDATE tables SET unfolded_from = CASE WHEN ended IS NULL THEN $2"
      " ELSE (SELECT min(seq) FROM updates WHERE table_id = id) END WHERE id = $1",
      {table, end});
}

std::optional<std::int64_t> PostgresMaintenance::erase_player(const Player& player,
                                                              std::int64_t from,
                                                              Unerased& unerased) {
  // Folding locks the same rows, in the other order.
  database().query("SELECT pg_advisory_xact_lock(hashtext('dicehall folds'))");
  const auto next = Maintenance::erase_player(player, from, unerased);
  if (next) return next;
  database().run(
      "DELETE FROM bulletins WHERE player = $1 AND epoch <> ALL (SELECT epoch FROM leases)",
      {player.id});
  return {};
}

/// `from` is a table's number and the `seq` that it is done up to, in one.
std::int64_t PostgresMaintenance::erase_in_unfolded(const Player& player, std::int64_t from,
                                                    Unerased& unerased) {
  constexpr std::int64_t one_table = std::int64_t{1} << 32U;
  Seq updates_left = 1000;
  std::optional<sql::Rows> tables;
  unerased.attempt("some tables", from, [&] {
    tables = database().query(
        "SELECT number, id, unfolded_from FROM tables"
        " WHERE number >= $1 AND unfolded_from IS NOT NULL ORDER BY number LIMIT 10",
        {from / one_table});
  });
  std::int64_t next = INT64_MAX;
  while (tables && tables->next()) {
    const std::int64_t start = tables->integer(0) * one_table;
    const TableId table{tables->integer(1)};
    Seq last = 0;
    unerased.attempt("table " + table.to_string(), -1, [&] {
      last = database().integer("SELECT max(seq) FROM updates WHERE table_id = $1", {table});
    });
    const Seq done = std::max<Seq>(from - start, tables->integer(2) - 1);
    const Seq count = std::clamp<Seq>(last - done, 0, updates_left);
    erase_in_updates(player, table, done, done + count, unerased);
    erase_in_table(player, table, unerased);
    updates_left -= count;
    if (updates_left == 0) return start + done + count;
    next = start + one_table;
  }
  return next;
}

void PostgresMaintenance::erase_in_updates(const Player& player, TableId table, Seq after, Seq last,
                                           Unerased& unerased) {
  const std::string what = "table " + table.to_string();
  const auto search = [&] {
    return database().query(
        "SELECT seq FROM updates WHERE table_id = $1 AND seq > $2 AND seq <= $3"
        " AND strpos(body, $4) > 0",
        {table, after, last, player.id});
  };
  for (const Seq seq : unerased.narrow(after + 1, last + 1, table.number, search)) {
    unerased.attempt(what, seq, [&] {
      auto row = database().query(
          "SELECT body FROM updates WHERE table_id = $1 AND seq = $2 AND strpos(body, $3) > 0",
          {table, seq, player.id});
      if (!row.next()) return;
      database().query("UPDATE updates SET body = $3 WHERE table_id = $1 AND seq = $2",
                       {table, seq, without_player(row.text(0), player)});
    });
  }
}

}  // namespace dicehall
