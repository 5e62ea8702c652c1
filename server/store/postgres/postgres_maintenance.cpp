#include "server/store/postgres/postgres_maintenance.hpp"

#include <algorithm>

#include "server/store/erasure.hpp"
#include "server/store/rows.hpp"

namespace dicehall {

Expired PostgresMaintenance::expire(Time cutoff) {
  if (database().integer("SELECT pg_try_advisory_xact_lock(hashtext('dicehall expiry'))::int") == 0)
    return {};
  Expired expired{.players = damaged_.try_rows("players", [&] {
    return database()
        .query(
            "DELETE FROM players WHERE id = ANY (ARRAY("
            " SELECT id FROM players WHERE last_seen < $1 LIMIT 100 FOR UPDATE SKIP LOCKED))",
            {unix_ms(cutoff)})
        .changed();
  })};
  for (const char* deletion :
       {"DELETE FROM service WHERE until < $1", "DELETE FROM orders WHERE until < $1",
        "DELETE FROM reports WHERE made < $1"}) {
    damaged_.try_rows(deletion,
                      [&] { return database().query(deletion, {unix_ms(cutoff)}).changed(); });
  }
  auto oldest = database().query(
      "SELECT id FROM tables WHERE ended < $1 AND id <> ALL ($2) ORDER BY ended LIMIT 32",
      {unix_ms(cutoff), std::vector(damaged_.tables().begin(), damaged_.tables().end())});
  std::vector<std::int64_t> ids;
  while (oldest.next()) ids.push_back(oldest.integer(0));
  if (!ids.empty()) expired.tables = damaged_.try_tables(ids, [&] { return expire_part_of(ids); });
  expired.more_is_left = expired.players != 0 || !ids.empty();
  return expired;
}

std::int64_t PostgresMaintenance::expire_part_of(const std::vector<std::int64_t>& ids) {
  database().query(
      "DELETE FROM updates WHERE ctid = ANY (ARRAY("
      " SELECT ctid FROM updates WHERE table_id = ANY ($1) ORDER BY table_id, seq LIMIT 4096))",
      {ids});
  return database().integer(
      "WITH gone AS (DELETE FROM tables WHERE id = ANY ($1)"
      "  AND (SELECT max(seq) FROM updates WHERE table_id = id) IS NULL RETURNING id),"
      " histories AS (DELETE FROM results WHERE table_id = ANY (ARRAY(SELECT id FROM gone)))"
      " SELECT count(*) FROM gone",
      {ids});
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
  database().query(
      "DELETE FROM reports WHERE number IN (SELECT number FROM reports ORDER BY made DESC, number "
      "DESC OFFSET $1)",
      {Report::max_kept});
  return true;
}

bool PostgresMaintenance::dismiss_report(std::int64_t number) {
  return database().query("DELETE FROM reports WHERE number = $1", {number}).changed() != 0;
}

std::vector<Service> PostgresMaintenance::note_service(const Service& service) {
  database().query(
      "INSERT INTO service VALUES ($1, $2) ON CONFLICT (since) DO UPDATE SET until = "
      "greatest(service.until, $2)",
      {unix_ms(service.since), unix_ms(service.until)});
  return services_in(database().query("SELECT since, until FROM service ORDER BY until DESC"));
}

/// No index leads from a player to a log, so this goes through all of them. `from` is a table's
/// number and how many of its updates are done, in one.
std::optional<std::int64_t> PostgresMaintenance::erase_player(const Player& player,
                                                              std::int64_t from,
                                                              Unerased& unerased) {
  constexpr std::int64_t one_table = std::int64_t{1} << 32U;
  Seq updates_left = 1000;
  std::vector<std::pair<std::int64_t, TableId>> tables;
  unerased.attempt("some tables", from, [&] {
    auto rows = database().query(
        "SELECT number, id FROM tables WHERE number >= $1 ORDER BY number LIMIT 10",
        {from / one_table});
    while (rows.next()) tables.emplace_back(rows.integer(0) * one_table, TableId{rows.integer(1)});
  });
  for (const auto& [start, table] : tables) {
    Seq last = 0;
    unerased.attempt("table " + table.to_string(), -1, [&, id = table.number] {
      last = database().integer("SELECT max(seq) FROM updates WHERE table_id = $1", {id});
    });
    const Seq done = std::max<Seq>(from - start, 0);
    const Seq count = std::clamp<Seq>(last - done, 0, updates_left);
    erase_in_table(player, table, done, done + count, unerased);
    updates_left -= count;
    if (updates_left == 0) return start + done + count;
  }
  if (!tables.empty()) return tables.back().first + one_table;
  unerased.attempt("histories", 0, [&] { erase_results(player); });
  unerased.attempt("reports", 0, [&] { erase_in_reports(player); });
  unerased.attempt("orders", 0,
                   [&] { database().query("DELETE FROM orders WHERE who = $1", {player.id}); });
  unerased.attempt("the list of players", 0,
                   [&] { database().query("DELETE FROM players WHERE id = $1", {player.id}); });
  return {};
}

void PostgresMaintenance::erase_in_table(const Player& player, TableId table, Seq after, Seq last,
                                         Unerased& unerased) {
  const std::string what = "table " + table.to_string();
  const auto search = [&] {
    return database().query(
        "SELECT seq FROM updates WHERE table_id = $1 AND seq > $2 AND seq <= $3"
        " AND strpos(body, $4) > 0",
        {table.number, after, last, player.id});
  };
  for (const Seq seq : unerased.narrow(after + 1, last + 1, table.number, search)) {
    unerased.attempt(what, seq, [&] {
      auto row = database().query(
          "SELECT body FROM updates WHERE table_id = $1 AND seq = $2 AND strpos(body, $3) > 0",
          {table.number, seq, player.id});
      if (!row.next()) return;
      database().query("UPDATE updates SET body = $3 WHERE table_id = $1 AND seq = $2",
                       {table.number, seq, without_player(row.text(0), player)});
    });
  }
  unerased.attempt(what, 0, [&] {
    // The lock keeps another node's newer snapshot from being overwritten.
    auto row = database().query(
        "SELECT header, snapshot FROM tables WHERE id = $1 AND strpos(header || snapshot, $2) > 0 "
        "FOR NO KEY UPDATE",
        {table.number, player.id});
    if (!row.next()) return;
    database().query(
        "UPDATE tables SET header = $2, snapshot = $3 WHERE id = $1",
        {table.number, without_player(row.text(0), player), without_player(row.text(1), player)});
  });
}

void PostgresMaintenance::erase_in_reports(const Player& player) {
  for (const Report& report : reports_in(database().query(
           "SELECT number, made, player, body FROM reports WHERE strpos(body, $1) > 0 FOR UPDATE",
           {player.id})))
    database().query("UPDATE reports SET body = $2 WHERE number = $1",
                     {report.number, report_without(report.body, player)});
}

void PostgresMaintenance::erase_results(const Player& player) {
  auto rows = database().query(
      "SELECT other.number, other.against, coalesce(own.name, $2) FROM results own"
      " JOIN results other USING (table_id) WHERE own.player = $1 AND other.player <> $1",
      {player.id, player.name});
  while (rows.next())
    database().query("UPDATE results SET against = $2 WHERE number = $1",
                     {rows.integer(0), without_opponent(rows.text(1), rows.text(2))});
  database().query("DELETE FROM results WHERE player = $1", {player.id});
}

}  // namespace dicehall
