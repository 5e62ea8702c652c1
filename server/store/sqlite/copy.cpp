#include "server/store/sqlite/copy.hpp"

#include <filesystem>

#include "server/store/sqlite/format.hpp"
#include "server/store/types.hpp"

namespace dicehall {
namespace {

using sqlite::Database;
using sqlite::Statement;

/// Copies a damaged store a row at a time.
class Salvage {
 public:
  Salvage(Database& from, Database& to) : from_(from), to_(to) {}

  /// A column that the source's format lacks is left unbound, and so null.
  std::vector<std::string> run() {
    to_.run("BEGIN");
    const std::int64_t format = from_.integer("PRAGMA user_version");
    copy_by_index(
        "player", player_ids,
        format >= 10
            ? "SELECT id, token_hash, name, bot, last_seen, signed_up, address FROM players"
            : "SELECT * FROM players",
        format >= 10 ? "SELECT id, token_hash, name, bot, last_seen, signed_up, address FROM "
                       "players WHERE id = ?"
                     : "SELECT * FROM players WHERE id = ?",
        "INSERT INTO players VALUES (?,?,?,?,?,?,?) ON CONFLICT DO NOTHING");
    copy_by_index(
        "the rating of player", "SELECT DISTINCT player FROM ratings INDEXED BY ratings_by_rank",
        "SELECT * FROM ratings", "SELECT * FROM ratings WHERE player = ?",
        format >= 4 ? "INSERT INTO ratings VALUES (?,?,?,?,?,?) ON CONFLICT DO NOTHING"
                    : "INSERT INTO ratings VALUES (?,'slop',?,?,?,?) ON CONFLICT DO NOTHING");
    if (format >= 2 &&
        !copy(format >= 6 ? "SELECT * FROM orders" : "SELECT who, 'ban', '', NULL FROM bans",
              "INSERT INTO orders VALUES (?,?,?,?)"))
      lost_.emplace_back("some bans, or other orders");
    if (format >= 6 &&
        !copy_by_number("SELECT * FROM reports WHERE number >= ? ORDER BY number",
                        "INSERT INTO reports VALUES (?,?,?,?,?) ON CONFLICT DO NOTHING"))
      lost_.emplace_back("some reports");
    if (format >= 3 &&
        !copy("SELECT since, until FROM service", "INSERT INTO service VALUES (?,?)"))
      lost_.emplace_back("some of the times of service, by which expiry counts");
    if (!copy_by_number(
            "SELECT * FROM results WHERE number >= ? ORDER BY number",
            "INSERT INTO results VALUES (?,?,?,?,?,?,?,?,?,?) ON CONFLICT DO NOTHING")) {
      lost_.emplace_back("some games in players' histories");
    }
    if (!copy_by_number("SELECT number, id, creator, key, ended, snapshot_seq, header, snapshot"
                        " FROM tables WHERE number >= ? ORDER BY number",
                        "INSERT INTO tables VALUES (?,?,?,?,?,?,?,?) ON CONFLICT DO NOTHING")) {
      list_lost_tables();
    }
    copy_logs(format);
    to_.run("COMMIT");
    sqlite::upgrade(to_);
    to_.run("BEGIN");
    if (format >= 5 &&
        !copy("SELECT * FROM credentials", "INSERT INTO credentials VALUES (?,?,?,?,?)"))
      lost_.emplace_back("some linked devices and recovery keys");
    if (format >= 10) copy_logins();
    if (format >= 9 &&
        !copy("SELECT * FROM chat", "INSERT INTO chat VALUES (?,?,?,?,?,?) ON CONFLICT DO NOTHING"))
      lost_.emplace_back("some chat");
    if (format >= 9) {
      copy_by_index("script", "SELECT hash FROM scripts ORDER BY hash", "SELECT * FROM scripts",
                    "SELECT * FROM scripts WHERE hash = ?",
                    "INSERT INTO scripts VALUES (?,?) ON CONFLICT DO NOTHING");
      copy("SELECT wall, since FROM service", "UPDATE service SET wall = ? WHERE since = ?");
    }
    to_.run("COMMIT");
    list_broken_logs();
    return lost_;
  }

 private:
  static constexpr const char* player_ids =
      "SELECT id FROM players INDEXED BY players_by_last_seen";

  /// Whoever is lost has been listed already.
  void copy_logins() {
    const std::size_t listed = lost_.size();
    copy_by_index("player", player_ids, "SELECT subject, site_name, id FROM players",
                  "SELECT subject, site_name, id FROM players WHERE id = ?",
                  "UPDATE players SET subject = ?, site_name = ? WHERE id = ?");
    lost_.resize(listed);
  }

  /// False if damage has left the row with values that no row may have.
  bool add(const char* insert, const Statement& row) try {
    to_.run(insert, row.values());
    return true;
  } catch (const std::logic_error&) {
    return false;
  }

  /// False if it could not copy them all.
  bool copy(const char* select, const char* insert, const sql::Values& values = {}) try {
    bool is_whole = true;
    for (Statement rows = from_.start(select, values); rows.next();) is_whole &= add(insert, rows);
    return is_whole;
  } catch (const StoreDamage&) {
    return false;
  }

  /// An index has the keys of the rows on a damaged page, and of those beyond it.
  void copy_by_index(const std::string& kind, const char* keys, const char* all, const char* one,
                     const char* insert) try {
    if (copy(all, insert)) return;
    for (auto rows = from_.query(keys); rows.next();) {
      const std::string key = rows.text(0);
      if (!copy(one, insert, {key})) lost_.push_back(std::string(kind).append(" ").append(key));
    }
  } catch (const StoreDamage&) {
    lost_.push_back(kind + " (unknown), and others that cannot be named");
  }

  bool copy_by_number(const char* select, const char* insert, std::int64_t first = 1) {
    bool is_whole = true;
    const auto skipped = sqlite::scan_past_damage(
        from_, select, first, [&](const Statement& row) { is_whole &= add(insert, row); });
    return is_whole && !skipped;
  }

  void list_lost_tables() try {
    for (auto ids = from_.query("SELECT id FROM tables ORDER BY id"); ids.next();) {
      if (to_.integer("SELECT 1 FROM tables WHERE id = ?", {ids.integer(0)}) == 0)
        lost_.push_back("table " + TableId{ids.integer(0)}.to_string());
    }
  } catch (const StoreDamage&) {
    lost_.emplace_back("some tables");
  }

  /// Damage before `scan_start` costs nothing. But that number may be wrong itself.
  bool copy_commits() {
    const char* select = "SELECT * FROM commits WHERE number >= ? ORDER BY number";
    const char* insert = "INSERT INTO commits VALUES (?,?) ON CONFLICT DO NOTHING";
    if (copy_by_number(select, insert)) return true;
    try {
      return copy_by_number(select, insert, from_.integer("SELECT scan_start FROM hall"));
    } catch (const StoreDamage&) {
      return false;
    }
  }

  void copy_logs(std::int64_t format) {
    bool has_the_latest = true;
    if (format <= sqlite::folding_format) {
      has_the_latest =
          copy_by_number("SELECT * FROM updates WHERE position >= ? ORDER BY position",
                         "INSERT INTO updates VALUES (?,?,?,?,?) ON CONFLICT DO NOTHING");
    } else {
      has_the_latest = copy_commits();
    }
    if (!has_the_latest)
      lost_.emplace_back("some updates, which may have been the latest of unfinished games");
    if (format >= sqlite::folding_format) {
      copy_by_number("SELECT * FROM folds WHERE number >= ? ORDER BY number",
                     "INSERT INTO folds VALUES (?,?,?,?,?) ON CONFLICT DO NOTHING");
    }
    to_.run_script(R"(
      DELETE FROM updates WHERE table_id NOT IN (SELECT id FROM tables);
      DELETE FROM folds WHERE table_id NOT IN (SELECT id FROM tables))");
  }

  void list_broken_logs() {
    auto rows = to_.query(
        "SELECT id FROM tables LEFT JOIN folds ON table_id = id GROUP BY id"
        " HAVING total(last - first + 1) < max(snapshot_seq, coalesce(max(last), 0))");
    while (rows.next())
      lost_.push_back("part of the log of table " + TableId{rows.integer(0)}.to_string());
  }

  Database& from_;
  Database& to_;
  std::vector<std::string> lost_;
};

/// Copying alone would miss some damage, such as to the list of free pages.
void require_sound_pages(Database& database) {
  auto verdict = database.query("PRAGMA quick_check(1)");
  if (verdict.next() && verdict.text(0) != "ok") throw StoreDamage(verdict.text(0));
  if (database.integer("SELECT count(*) FROM hall") != 1) throw StoreDamage("hall");
}

/// A wrong bit in that one row could hide the latest updates, and nothing would show it. So the
/// copy takes nothing from it, and its first start goes through all the commits that it has.
void write_hall_afresh(Database copy) {
  copy.run_script("DELETE FROM hall; INSERT INTO hall (scan_start, from_backup) VALUES (1, 1)");
  if (copy.integer("PRAGMA user_version") < sqlite::folding_format) return;
  copy.run("UPDATE hall SET scan_start = ?1, trimmed_to = ?1",
           {copy.integer("SELECT coalesce(min(number), 1) FROM commits")});
}

std::vector<std::string> salvage(Database& source, const std::string& to) {
  std::filesystem::resize_file(to, 0);
  Database copy(to);
  copy.run_script("PRAGMA journal_mode = OFF");
  // It has a place for the updates of every format, and the step from it makes `mentions` anew.
  sqlite::upgrade(copy, sqlite::folding_format);
  source.run("BEGIN");
  return Salvage(source, copy).run();
}

}  // namespace

CopyReport copy_sqlite_store(const std::string& from, const std::string& to,
                             const std::function<void()>& now_and_then) {
  Database source = sqlite::open_known_format(from);
  if (source.integer("PRAGMA user_version") == 0) throw StoreError("the file is empty");
  source.call_while_working(now_and_then);
  CopyReport report;
  try {
    require_sound_pages(source);
    source.run("VACUUM INTO ?", {to});
  } catch (const StoreDamage&) {
    report = {true, salvage(source, to)};
  }
  write_hall_afresh(Database(to));
  return report;
}

}  // namespace dicehall
