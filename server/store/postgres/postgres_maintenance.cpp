#include "server/store/postgres/postgres_maintenance.hpp"

#include "server/store/erasure.hpp"

namespace dicehall {

bool PostgresMaintenance::expire(Time cutoff) {
  if (database().integer("SELECT pg_try_advisory_xact_lock(hashtext('dicehall expiry'))::int") == 0)
    return false;
  constexpr std::array deletions{
      "DELETE FROM players WHERE id = ANY (ARRAY("
      " SELECT id FROM players WHERE last_seen < $1 LIMIT 100 FOR UPDATE SKIP LOCKED))",

      "DELETE FROM updates WHERE ctid = ANY (ARRAY(SELECT ctid FROM updates WHERE table_id = ANY "
      "(ARRAY("
      " SELECT id FROM tables WHERE ended < $1 ORDER BY ended LIMIT 32)) ORDER BY table_id, seq "
      "LIMIT 4096))",

      "DELETE FROM tables WHERE id = ANY (ARRAY(SELECT id FROM tables WHERE ended < $1 ORDER BY "
      "ended LIMIT 32))"
      " AND (SELECT max(seq) FROM updates WHERE table_id = id) IS NULL",

      "DELETE FROM results WHERE ended < $1"
      " AND number = ANY (ARRAY(SELECT number FROM results ORDER BY number LIMIT 100))"};
  std::int64_t deleted = 0;
  for (const char* sql : deletions) deleted += database().query(sql, {unix_ms(cutoff)}).changed();
  return deleted != 0;
}

/// No index leads from a player to a log, so this goes through all of them.
std::optional<std::int64_t> PostgresMaintenance::erase_player(const Player& player,
                                                              std::int64_t from) {
  constexpr std::int64_t tables_at_once = 100;
  const std::vector<postgres::Parameter> part{player.id, from, from + tables_at_once};
  auto updates = database().query(
      "SELECT table_id, seq, body FROM updates WHERE strpos(body, $1) > 0"
      " AND table_id = ANY (ARRAY(SELECT id FROM tables WHERE number >= $2 AND number < $3))",
      part);
  while (updates.next()) {
    database().query(
        "UPDATE updates SET body = $3 WHERE table_id = $1 AND seq = $2",
        {updates.integer(0), updates.integer(1), without_player(updates.text(2), player)});
  }
  // The lock keeps another node's newer snapshot from being overwritten.
  auto tables = database().query(
      "SELECT id, header, snapshot FROM tables WHERE number >= $2 AND number < $3"
      " AND strpos(header || snapshot, $1) > 0 FOR NO KEY UPDATE",
      part);
  while (tables.next()) {
    database().query("UPDATE tables SET header = $2, snapshot = $3 WHERE id = $1",
                     {tables.integer(0), without_player(tables.text(1), player),
                      without_player(tables.text(2), player)});
  }
  const std::int64_t next = database().integer("SELECT min(number) FROM tables WHERE number >= $1",
                                               {from + tables_at_once});
  if (next != 0) return next;
  auto rows = database().query(
      "SELECT number, against FROM results WHERE player <> $1"
      " AND table_id = ANY (ARRAY(SELECT table_id FROM results WHERE player = $1))",
      {player.id});
  while (rows.next())
    database().query("UPDATE results SET against = $2 WHERE number = $1",
                     {rows.integer(0), without_opponent(rows.text(1), player)});
  database().query("DELETE FROM results WHERE player = $1", {player.id});
  database().query("DELETE FROM players WHERE id = $1", {player.id});
  return {};
}

}  // namespace dicehall
