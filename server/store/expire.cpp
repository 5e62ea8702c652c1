// How Maintenance deletes what is old.

#include "server/store/maintenance.hpp"

namespace dicehall {

Expired Maintenance::expire(const Cutoffs& cutoffs) {
  const auto delete_before = [this](Time cutoff, const char* deletion) {
    return damaged_.try_rows(deletion, [&] { return database().run(deletion, {cutoff}); });
  };
  Expired expired;
  const auto players_seen_to =
      damaged_.try_rows("players", [&] { return expire_players(cutoffs, expired); });
  delete_before(cutoffs.service, "DELETE FROM service WHERE until < $1");
  delete_before(cutoffs.passing, "DELETE FROM orders WHERE until < $1");
  delete_before(cutoffs.passing, "DELETE FROM reports WHERE made < $1");
  if (expire_tables(cutoffs, damaged_, expired)) {
    expired.more_is_left = true;
    return expired;
  }
  const auto results = delete_before(
      cutoffs.lasting,
      "DELETE FROM results WHERE number = ANY (ARRAY(SELECT number FROM results WHERE ended < $1"
      " AND (SELECT id FROM tables WHERE id = table_id) IS NULL ORDER BY ended LIMIT 200))");
  expired.more_is_left = players_seen_to != 0 || results != 0;
  return expired;
}

/// One who stays loses their address, and so is not looked at again until they have been back.
/// Whoever is named at a lasting table stays, or the operator could no longer delete them from it.
/// So does one with a login whom an order names, who would else come back free of it.
std::int64_t Maintenance::expire_players(const Cutoffs& cutoffs, Expired& expired) {
  const std::int64_t at_once = is_short_of_disk ? 2 : 50;
  expired.players = database().run(
      "DELETE FROM players WHERE id = ANY (ARRAY(SELECT id FROM players p WHERE last_seen < $1"
      " AND (subject IS NULL"
      " OR NOT EXISTS (SELECT 1 FROM orders WHERE who = p.id COLLATE \"default\"))"
      " LIMIT $2 FOR UPDATE SKIP LOCKED))",
      {cutoffs.lasting, at_once});
  const auto away = database().texts(
      "UPDATE players SET address = NULL WHERE id = ANY (ARRAY(SELECT id FROM players"
      " WHERE last_seen < $1 AND address IS NOT NULL LIMIT $2 FOR UPDATE SKIP LOCKED))"
      " RETURNING id",
      {cutoffs.passing, at_once});
  // The collations let PostgreSQL use its indexes. The cast keeps either database from walking the
  // index of all lasting tables.
  expired.players += database().run(
      "DELETE FROM players AS p WHERE id = ANY ($1) AND NOT EXISTS ("
      " SELECT 1 FROM credentials WHERE player = p.id AND kind = $2"
      " UNION ALL SELECT 1 FROM orders WHERE who = p.id COLLATE \"default\""
      " AND p.subject IS NOT NULL"
      " UNION ALL SELECT 1 FROM ratings WHERE player = p.id"
      " UNION ALL SELECT 1 FROM results WHERE player = p.id COLLATE \"default\""
      " UNION ALL SELECT 1 FROM tables WHERE lasting AND creator = p.id COLLATE \"default\""
      " UNION ALL SELECT 1 FROM tables t WHERE t.id = ANY (ARRAY(SELECT table_id FROM chat"
      "  WHERE player = p.id UNION SELECT table_id FROM mentions WHERE player = p.id))"
      "  AND CAST(lasting AS int) = 1)",
      {away, credential::recovery_key});
  return expired.players + std::ssize(away);
}

}  // namespace dicehall
