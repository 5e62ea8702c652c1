#include "server/store/sqlite/sqlite_maintenance.hpp"

#include "server/store/rows.hpp"
#include "server/store/sqlite/folds.hpp"

namespace dicehall {

Expired SqliteMaintenance::expire(Time cutoff) {
  static constexpr std::int64_t players_at_once = 100;
  constexpr int parts_at_once = 16;
  Expired expired{.players = damaged_.try_rows("players", [&] {
    database_.run(
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE last_seen < ? LIMIT ?)",
        unix_ms(cutoff), players_at_once);
    return database_.rows_changed();
  })};
  for (const char* deletion :
       {"DELETE FROM service WHERE until < ?", "DELETE FROM orders WHERE until < ?",
        "DELETE FROM reports WHERE made < ?"}) {
    damaged_.try_rows(deletion, [&] {
      database_.run(deletion, unix_ms(cutoff));
      return database_.rows_changed();
    });
  }
  for (int part = 0; part < parts_at_once; ++part) {
    const auto number = oldest_table_ended_before(cutoff);
    expired.more_is_left = number || expired.players == players_at_once;
    if (!number) break;
    if (damaged_.try_tables({*number}, [&] { return expire_part_of(*number); })) ++expired.tables;
  }
  return expired;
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
  database_.run(
      "DELETE FROM reports WHERE number IN (SELECT number FROM reports ORDER BY made DESC, number "
      "DESC LIMIT -1 OFFSET ?)",
      Report::max_kept);
  return true;
}

bool SqliteMaintenance::dismiss_report(std::int64_t number) {
  database_.run("DELETE FROM reports WHERE number = ?", number);
  return database_.rows_changed() != 0;
}

std::vector<Service> SqliteMaintenance::note_service(const Service& service) {
  database_.run(
      "INSERT INTO service VALUES (?1, ?2) ON CONFLICT DO UPDATE SET until = max(until, ?2)",
      unix_ms(service.since), unix_ms(service.until));
  return services_in(database_.query("SELECT since, until FROM service ORDER BY until DESC"));
}

std::optional<std::int64_t> SqliteMaintenance::oldest_table_ended_before(Time cutoff) {
  auto rows =
      database_.query("SELECT number FROM tables WHERE ended < ? ORDER BY ended", unix_ms(cutoff));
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
  database_.run("DELETE FROM results WHERE table_id = ?", table.number);
  database_.run("DELETE FROM tables WHERE number = ?", number);
  return true;
}

}  // namespace dicehall
