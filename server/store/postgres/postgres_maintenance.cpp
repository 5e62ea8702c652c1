#include "server/store/postgres/postgres_maintenance.hpp"

#include "server/store/fold.hpp"
#include "server/store/packing.hpp"
#include "server/store/rows.hpp"

namespace dicehall {

Expired PostgresMaintenance::expire(const Cutoffs& cutoffs) {
  if (database().integer("SELECT pg_try_advisory_xact_lock(hashtext('dicehall expiry'))::int") == 0)
    return {};
  const auto delete_before = [this](Time cutoff, const char* deletion) {
    return damaged_.try_rows(
        deletion, [&] { return database().query(deletion, {unix_ms(cutoff)}).changed(); });
  };
  std::vector<std::int64_t> ids;
  const auto find_oldest = [&](Time cutoff, const char* select) {
    const std::vector damaged(damaged_.tables().begin(), damaged_.tables().end());
    for (auto rows = database().query(select, {unix_ms(cutoff), damaged}); rows.next();)
      ids.push_back(rows.integer(0));
    return !ids.empty();
  };
  Expired expired;
  expired.more_is_left =
      damaged_.try_rows("players", [&] { return expire_players(cutoffs, expired); }) != 0;
  delete_before(cutoffs.service, "DELETE FROM service WHERE until < $1");
  delete_before(cutoffs.passing, "DELETE FROM orders WHERE until < $1");
  delete_before(cutoffs.passing, "DELETE FROM reports WHERE made < $1");
  if (find_oldest(cutoffs.passing,
                  "SELECT id FROM tables WHERE ended < $1 AND NOT lasting AND id <> ALL ($2)"
                  " ORDER BY ended LIMIT 32 FOR UPDATE SKIP LOCKED") ||
      find_oldest(cutoffs.lasting,
                  "SELECT id FROM tables WHERE ended < $1 AND id <> ALL ($2)"
                  " ORDER BY ended LIMIT 32 FOR UPDATE SKIP LOCKED")) {
    expired.tables = damaged_.try_tables(ids, [&] { return expire_part_of(ids); });
    expired.more_is_left = true;
    return expired;
  }
  expired.more_is_left |=
      delete_before(
          cutoffs.lasting,
          "DELETE FROM results WHERE number = ANY (ARRAY(SELECT number FROM results WHERE ended < "
          "$1"
          " AND (SELECT id FROM tables WHERE id = table_id) IS NULL ORDER BY ended LIMIT 200))") !=
      0;
  return expired;
}

/// One who stays loses their address, and so is not looked at again until they have been back.
/// Whoever is named at a lasting table stays, or the operator could no longer delete them from it.
std::int64_t PostgresMaintenance::expire_players(const Cutoffs& cutoffs, Expired& expired) {
  expired.players =
      database()
          .query(
              "DELETE FROM players WHERE id = ANY (ARRAY("
              " SELECT id FROM players WHERE last_seen < $1 LIMIT 50 FOR UPDATE SKIP LOCKED))",
              {unix_ms(cutoffs.lasting)})
          .changed();
  const auto away = texts_in(database().query(
      "UPDATE players SET address = NULL WHERE id = ANY (ARRAY(SELECT id FROM players"
      " WHERE last_seen < $1 AND address IS NOT NULL LIMIT 50 FOR UPDATE SKIP LOCKED)) RETURNING "
      "id",
      {unix_ms(cutoffs.passing)}));
  expired.players +=
      database()
          .query(
              "DELETE FROM players p WHERE id = ANY ($1) AND NOT EXISTS ("
              " SELECT FROM credentials WHERE player = p.id AND kind = $2"
              " UNION ALL SELECT FROM ratings WHERE player = p.id"
              " UNION ALL SELECT FROM results WHERE player = p.id COLLATE \"default\""
              " UNION ALL SELECT FROM tables WHERE lasting AND creator = p.id COLLATE \"default\""
              " UNION ALL SELECT FROM tables t WHERE t.id = ANY (ARRAY(SELECT table_id FROM chat"
              "  WHERE player = p.id UNION SELECT table_id FROM mentions WHERE player = p.id))"
              "  AND lasting::int = 1)",
              {away, credential::recovery_key})
          .changed();
  return expired.players + std::ssize(away);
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
                    {std::vector(players.begin(), players.end()), table.number, last});
  };
  const Seq end = first + Fold::max_updates;
  auto rows = database().query(
      "WITH gone AS (DELETE FROM updates WHERE table_id = $1 AND seq >= $2 AND seq < $3"
      "  RETURNING seq, body)"
      " SELECT * FROM gone UNION ALL SELECT 0, header FROM tables WHERE id = $1 ORDER BY 1",
      {table.number, first, end});
  if (rows.next() && first == 1) note_mentions(0, players_named_in(rows.text(1)));
  std::vector<Fold> folds;
  while (rows.next()) add_update(folds, rows.integer(0), rows.text(1));
  for (const Fold& fold : folds) {
    database().send("INSERT INTO folds VALUES ($1,$2,$3,$4)",
                    {table.number, fold.first, fold.last, blob(pack(fold.lines, Packing::tight))});
    note_mentions(fold.last, players_named_in(fold.lines));
  }
  database().query(
      "UPDATE tables SET unfolded_from = CASE WHEN ended IS NULL THEN $2"
      " ELSE (SELECT min(seq) FROM updates WHERE table_id = id) END WHERE id = $1",
      {table.number, end});
}

std::optional<PlayerId> PostgresMaintenance::redeem(const Bytes32& code_hash,
                                                    const Bytes32& token_hash, Time now) {
  // The lock lets only one of two nodes use a link code.
  const auto owners =
      texts_in(database().query("SELECT player FROM credentials WHERE hash = $1 AND (kind = $2 OR "
                                "kind = $3 AND made > $4) FOR UPDATE",
                                {to_hex(code_hash), credential::recovery_key, credential::link_code,
                                 unix_ms(now - credential::link_code_life)}));
  if (owners.empty()) return {};
  database().query(
      "DELETE FROM credentials WHERE hash = $1 AND kind = $2 OR hash = ANY (ARRAY(SELECT hash"
      " FROM credentials WHERE player = $3 AND kind = $4 ORDER BY made DESC OFFSET $5))",
      {to_hex(code_hash), credential::link_code, owners.front(), credential::token,
       credential::max_tokens - 1});
  database().query("INSERT INTO credentials VALUES ($1,$2,$3,$4)",
                   {to_hex(token_hash), owners.front(), credential::token, unix_ms(now)});
  return owners.front();
}

void PostgresMaintenance::note_seen(const std::vector<PlayerId>& players, Time at) {
  // Not worth waiting for another server, which is most likely writing the same.
  database().query(
      "UPDATE players SET last_seen = $2 WHERE id = ANY (ARRAY("
      " SELECT id FROM players WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))",
      {players, unix_ms(at)});
}

void PostgresMaintenance::note_addresses(const std::map<PlayerId, std::string>& addresses) {
  for (const auto& [player, address] : addresses) {
    database().send(
        "UPDATE players SET address = $2 WHERE id = (SELECT id FROM players WHERE id = $1"
        " FOR NO KEY UPDATE SKIP LOCKED)",
        {player, address});
  }
}

bool PostgresMaintenance::file_report(const Report& report) {
  if (database().integer("SELECT 1 FROM players WHERE id = $1 FOR KEY SHARE", {report.player}) == 0)
    return false;
  database().query("INSERT INTO reports VALUES (DEFAULT,$1,$2,$3,$4) ON CONFLICT DO NOTHING",
                   {unix_ms(report.made), report.player, to_hex(sha256(report.body)), report.body});
  return true;
}

bool PostgresMaintenance::dismiss_report(std::int64_t number) {
  return database().query("DELETE FROM reports WHERE number = $1", {number}).changed() != 0;
}

std::vector<Service> PostgresMaintenance::note_service(const Service& service) {
  database().query(
      "INSERT INTO service VALUES ($1, $2, $3) ON CONFLICT (since)"
      " DO UPDATE SET until = greatest(service.until, $2), wall = $3",
      {unix_ms(service.since), unix_ms(service.until), unix_ms(service.wall)});
  return services_of(database());
}

}  // namespace dicehall
