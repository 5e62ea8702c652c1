#include "server/store/sqlite/sqlite_maintenance.hpp"

#include <algorithm>

#include "server/store/erasure.hpp"
#include "server/store/rows.hpp"

namespace dicehall {
namespace {

/// Erasure counts through the ids of tables, and from here on through the positions of updates.
constexpr std::int64_t first_update = std::int64_t{1} << 62U;

/// `rows` are keys and texts, and `update` takes the same.
void erase_name(sqlite::Database& database, sqlite::Rows rows, const char* update,
                const Player& player) {
  std::vector<std::pair<std::int64_t, std::string>> changed;
  while (rows.next()) changed.emplace_back(rows.integer(0), without_player(rows.text(1), player));
  for (const auto& [key, text] : changed) database.run(update, key, text);
}

}  // namespace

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

/// No index leads from a player to a log, so this goes through all of them.
std::optional<std::int64_t> SqliteMaintenance::erase_player(const Player& player, std::int64_t from,
                                                            Unerased& unerased) {
  if (from < first_update) return erase_in_tables(player, from, unerased);
  const std::int64_t next = erase_in_updates(player, from - first_update, unerased);
  if (next < log_.end()) return first_update + next;
  unerased.attempt("histories", 0, [&] { erase_results(player); });
  unerased.attempt("reports", 0, [&] { erase_in_reports(player); });
  unerased.attempt("orders", 0,
                   [&] { database_.run("DELETE FROM orders WHERE who = ?", player.id); });
  unerased.attempt("the list of players", 0,
                   [&] { database_.run("DELETE FROM players WHERE id = ?", player.id); });
  return {};
}

std::int64_t SqliteMaintenance::erase_in_tables(const Player& player, std::int64_t from,
                                                Unerased& unerased) {
  std::vector<std::int64_t> ids;
  unerased.attempt("some tables", from, [&] {
    auto rows = database_.query("SELECT id FROM tables WHERE id >= ? ORDER BY id LIMIT 100", from);
    while (rows.next()) ids.push_back(rows.integer(0));
  });
  for (const std::int64_t id : ids) {
    const auto erase_in = [&](std::int64_t column, const char* select, const char* update) {
      unerased.attempt("table " + TableId{id}.to_string(), column, [&] {
        erase_name(database_, database_.query(select, id, player.id), update, player);
      });
    };
    erase_in(0, "SELECT id, header FROM tables WHERE id = ? AND instr(header, ?)",
             "UPDATE tables SET header = ?2 WHERE id = ?1");
    erase_in(1, "SELECT id, snapshot FROM tables WHERE id = ? AND instr(snapshot, ?)",
             "UPDATE tables SET snapshot = ?2 WHERE id = ?1");
  }
  return ids.empty() ? first_update : ids.back() + 1;
}

std::int64_t SqliteMaintenance::erase_in_updates(const Player& player, std::int64_t from,
                                                 Unerased& unerased) {
  constexpr std::int64_t rows_at_once = 500;
  const std::int64_t to = std::min(from + rows_at_once, log_.end());
  const auto search = [&] {
    return database_.query(
        "SELECT position FROM updates WHERE position >= ? AND position < ? AND instr(body, ?)",
        from, to, player.id);
  };
  for (const std::int64_t position : unerased.narrow(from, to, from, search)) {
    unerased.attempt("some updates", position, [&] {
      auto row = database_.query(
          "SELECT position, body FROM updates WHERE position = ? AND instr(body, ?)", position,
          player.id);
      erase_name(database_, std::move(row), "UPDATE updates SET body = ?2 WHERE position = ?1",
                 player);
    });
  }
  // Expiry leaves long gaps.
  std::int64_t next = to;
  unerased.attempt("", -to, [&] {
    next = database_.integer("SELECT coalesce(min(position), ?2) FROM updates WHERE position >= ?1",
                             to, log_.end());
  });
  return next;
}

void SqliteMaintenance::erase_results(const Player& player) {
  std::vector<std::pair<std::int64_t, std::string>> changed;
  for (auto rows = database_.query("SELECT other.number, other.against, coalesce(own.name, ?2) "
                                   "FROM results own JOIN results other"
                                   " USING (table_id) WHERE own.player = ?1 AND other.player <> ?1",
                                   player.id, player.name);
       rows.next();) {
    changed.emplace_back(rows.integer(0), without_opponent(rows.text(1), rows.text(2)));
  }
  for (const auto& [number, against] : changed)
    database_.run("UPDATE results SET against = ? WHERE number = ?", against, number);
  database_.run("DELETE FROM results WHERE player = ?", player.id);
}

void SqliteMaintenance::erase_in_reports(const Player& player) {
  for (const Report& report : reports_in(database_.query(
           "SELECT number, made, player, body FROM reports WHERE instr(body, ?)", player.id)))
    database_.run("UPDATE reports SET body = ? WHERE number = ?",
                  report_without(report.body, player), report.number);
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
  if (log_.delete_oldest_part(table)) return false;
  database_.run("DELETE FROM results WHERE table_id = ?", table.number);
  database_.run("DELETE FROM tables WHERE number = ?", number);
  return true;
}

}  // namespace dicehall
