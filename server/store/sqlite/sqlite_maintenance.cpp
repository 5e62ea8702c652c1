#include "server/store/sqlite/sqlite_maintenance.hpp"

#include "server/store/rows.hpp"
#include "server/store/sqlite/folds.hpp"

namespace dicehall {

Expired SqliteMaintenance::expire(const Cutoffs& cutoffs) {
  const int parts_at_once = is_short_of_disk ? 1 : 16;
  const auto delete_before = [this](Time cutoff, const char* deletion) {
    return damaged_.try_rows(deletion, [&] {
      database_.run(deletion, unix_ms(cutoff));
      return database_.rows_changed();
    });
  };
  Expired expired;
  expired.more_is_left =
      damaged_.try_rows("players", [&] { return expire_players(cutoffs, expired); }) != 0;
  delete_before(cutoffs.service, "DELETE FROM service WHERE until < ?");
  delete_before(cutoffs.passing, "DELETE FROM orders WHERE until < ?");
  delete_before(cutoffs.passing, "DELETE FROM reports WHERE made < ?");
  for (int part = 0; part < parts_at_once; ++part) {
    auto number =
        oldest_table("SELECT number FROM tables WHERE ended < ? AND NOT lasting ORDER BY ended",
                     cutoffs.passing);
    if (!number)
      number =
          oldest_table("SELECT number FROM tables WHERE ended < ? ORDER BY ended", cutoffs.lasting);
    if (!number) {
      expired.more_is_left |=
          delete_before(
              cutoffs.lasting,
              "DELETE FROM results WHERE number IN (SELECT number FROM results WHERE ended < ?"
              " AND NOT EXISTS (SELECT 1 FROM tables WHERE id = table_id) LIMIT 200)") != 0;
      return expired;
    }
    if (damaged_.try_tables({*number}, [&] { return expire_part_of(*number); })) ++expired.tables;
  }
  expired.more_is_left = true;
  return expired;
}

/// One who stays loses their address, and so is not looked at again until they have been back.
/// Whoever is named at a lasting table stays, or the operator could no longer delete them from it.
std::int64_t SqliteMaintenance::expire_players(const Cutoffs& cutoffs, Expired& expired) {
  const std::int64_t at_once = is_short_of_disk ? 2 : 50;
  database_.run(
      "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE last_seen < ? LIMIT ?)",
      unix_ms(cutoffs.lasting), at_once);
  expired.players = database_.rows_changed();
  const auto away = texts_in(
      database_.query("SELECT id FROM players WHERE last_seen < ? AND address NOTNULL LIMIT ?",
                      unix_ms(cutoffs.passing), at_once));
  for (const PlayerId& player : away) {
    database_.run(
        "DELETE FROM players WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM credentials WHERE player = ?1 AND kind = ?2)"
        " AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM results WHERE player = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM tables WHERE +lasting AND id IN (SELECT table_id FROM chat"
        "  WHERE player = ?1 UNION ALL SELECT table_id FROM mentions WHERE player = ?1))",
        player, credential::recovery_key);
    expired.players += database_.rows_changed();
    database_.run("UPDATE players SET address = NULL WHERE id = ?", player);
  }
  return expired.players + std::ssize(away);
}

std::optional<PlayerId> SqliteMaintenance::redeem(const Bytes32& code_hash,
                                                  const Bytes32& token_hash, Time now) {
  const std::string code = to_hex(code_hash);
  const auto owners = texts_in(database_.query(
      "SELECT player FROM credentials WHERE hash = ? AND (kind = ? OR kind = ? AND made > ?)", code,
      credential::recovery_key, credential::link_code, unix_ms(now - credential::link_code_life)));
  if (owners.empty()) return {};
  database_.run("DELETE FROM credentials WHERE hash = ? AND kind = ?", code, credential::link_code);
  database_.run(
      "DELETE FROM credentials WHERE hash IN (SELECT hash FROM credentials"
      " WHERE player = ? AND kind = ? ORDER BY made DESC LIMIT -1 OFFSET ?)",
      owners.front(), credential::token, credential::max_tokens - 1);
  database_.run("INSERT INTO credentials VALUES (?,?,?,?)", to_hex(token_hash), owners.front(),
                credential::token, unix_ms(now));
  return owners.front();
}

void SqliteMaintenance::note_seen(const std::vector<PlayerId>& players, Time at) {
  for (const PlayerId& player : players)
    database_.run("UPDATE players SET last_seen = ? WHERE id = ?", unix_ms(at), player);
}

void SqliteMaintenance::note_addresses(const std::map<PlayerId, std::string>& addresses) {
  for (const auto& [player, address] : addresses)
    database_.run("UPDATE players SET address = ? WHERE id = ?", address, player);
}

bool SqliteMaintenance::file_report(const Report& report) {
  if (database_.integer("SELECT 1 FROM players WHERE id = ?", report.player) == 0) return false;
  database_.run("INSERT OR IGNORE INTO reports VALUES (NULL,?,?,?,?)", unix_ms(report.made),
                report.player, to_hex(sha256(report.body)), report.body);
  return true;
}

bool SqliteMaintenance::dismiss_report(std::int64_t number) {
  database_.run("DELETE FROM reports WHERE number = ?", number);
  return database_.rows_changed() != 0;
}

std::vector<Service> SqliteMaintenance::note_service(const Service& service) {
  database_.run(
      "INSERT INTO service VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET until = max(until, ?2), "
      "wall = ?3",
      unix_ms(service.since), unix_ms(service.until), unix_ms(service.wall));
  return services_of(database_);
}

std::optional<std::int64_t> SqliteMaintenance::oldest_table(const char* select, Time cutoff) {
  auto rows = database_.query(select, unix_ms(cutoff));
  while (rows.next()) {
    if (!damaged_.tables().contains(rows.integer(0))) return rows.integer(0);
  }
  return {};
}

bool SqliteMaintenance::expire_part_of(std::int64_t number) {
  const TableId table{database_.integer("SELECT id FROM tables WHERE number = ?", number)};
  database_.run(
      "DELETE FROM folds WHERE number IN (SELECT number FROM folds WHERE table_id = ? LIMIT 1)",
      table.number);
  if (sqlite::folded_through(database_, table) != 0) return false;
  database_.run("DELETE FROM mentions WHERE table_id = ?", table.number);
  database_.run("DELETE FROM chat WHERE table_id = ?", table.number);
  database_.run("DELETE FROM tables WHERE number = ?", number);
  return true;
}

}  // namespace dicehall
