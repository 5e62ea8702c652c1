// How SqliteMaintenance deletes a player.

#include <algorithm>

#include "server/store/erasure.hpp"
#include "server/store/packing.hpp"
#include "server/store/rows.hpp"
#include "server/store/sqlite/sqlite_maintenance.hpp"

namespace dicehall {

/// `from` counts through `commits`. Each mention is deleted as it is seen to, and so needs no
/// count.
std::optional<std::int64_t> SqliteMaintenance::erase_player(const Player& player, std::int64_t from,
                                                            Unerased& unerased) {
  if (from == 0) {
    // A tournament's games have its title, but do not name its organiser.
    unerased.attempt("the titles of their tournaments", 0, [&] {
      database_.run(
          "INSERT OR IGNORE INTO mentions SELECT creator, id, 0 FROM tables"
          " WHERE creator = ? AND lasting",
          player.id);
    });
  }
  if (from != INT64_MAX) return erase_in_commits(player, from, unerased);
  if (erase_some_chat(player, unerased) || erase_some_mentions(player, unerased)) return from;
  unerased.attempt("histories", 0, [&] { erase_results(player); });
  unerased.attempt("reports", 0, [&] { erase_in_reports(player); });
  unerased.attempt("orders", 0,
                   [&] { database_.run("DELETE FROM orders WHERE who = ?", player.id); });
  unerased.attempt("the list of players", 0,
                   [&] { database_.run("DELETE FROM players WHERE id = ?", player.id); });
  return {};
}

void SqliteMaintenance::erase_in_tails(const Player& player, Unerased& unerased) {
  const auto locked = log_.lock();
  for (auto& [table, tail] : log_.tails()) {
    for (Fold& fold : tail.folds) {
      if (fold.lines.find(player.id) == std::string::npos) continue;
      unerased.attempt("table " + table.to_string(), fold.last,
                       [&] { fold.lines = lines_without(fold.lines, player); });
    }
  }
}

std::int64_t SqliteMaintenance::erase_in_commits(const Player& player, std::int64_t from,
                                                 Unerased& unerased) {
  constexpr std::int64_t rows_at_once = 200;
  unerased.attempt("some updates", 0, [&] {
    if (database_.integer("SELECT 1 FROM commits WHERE number < ?", log_.begin()) != 0)
      throw StoreDamage("some updates could not be deleted when they had been folded");
  });
  from = std::max(from, log_.begin());
  const std::int64_t to = std::min(from + rows_at_once, log_.end());
  for (std::int64_t number = from; number < to; ++number) {
    unerased.attempt("some updates", number, [&] {
      for (const std::string& packed :
           texts_in(database_.query("SELECT packed FROM commits WHERE number = ?", number))) {
        if (const auto erased = packed_without(packed, player))
          database_.run("UPDATE commits SET packed = ? WHERE number = ?", blob(*erased), number);
      }
    });
  }
  if (to < log_.end()) return to;
  // Last, since a failed commit has them read again. One that was folded meanwhile has a mention.
  erase_in_tails(player, unerased);
  return INT64_MAX;
}

bool SqliteMaintenance::erase_some_mentions(const Player& player, Unerased& unerased) {
  std::vector<std::pair<TableId, Seq>> mentions;
  unerased.attempt("some tables", 0, [&] {
    auto rows = database_.query(
        "DELETE FROM mentions WHERE player = ?1 AND (table_id, last) IN"
        " (SELECT table_id, last FROM mentions WHERE player = ?1 LIMIT 10) RETURNING table_id, "
        "last",
        player.id);
    while (rows.next()) mentions.emplace_back(TableId{rows.integer(0)}, rows.integer(1));
  });
  for (const auto& [table, last] : mentions) erase_in_table(player, table, last, unerased);
  return !mentions.empty();
}

void SqliteMaintenance::erase_in_table(const Player& player, TableId table, Seq last,
                                       Unerased& unerased) {
  const std::string what = "table " + table.to_string();
  const auto erase_in = [&](std::int64_t key, const char* select, const char* update) {
    unerased.attempt(what, key, [&] {
      std::string erased;
      if (auto row = database_.query(select, player.id, table.number); row.next())
        erased = (row.boolean(1) ? without_creator : without_player)(row.text(0), player);
      database_.run(update, erased, table.number);
    });
  };
  erase_in(-1, "SELECT header, creator = ? AND lasting FROM tables WHERE id = ?",
           "UPDATE tables SET header = ? WHERE id = ?");
  erase_in(-2, "SELECT snapshot, creator = ? AND lasting FROM tables WHERE id = ?",
           "UPDATE tables SET snapshot = ? WHERE id = ?");
  unerased.attempt(what, last, [&] {
    for (const std::string& packed : texts_in(database_.query(
             "SELECT packed FROM folds WHERE table_id = ? AND last = ?", table.number, last))) {
      if (const auto erased = packed_without(packed, player))
        database_.run("UPDATE folds SET packed = ? WHERE table_id = ? AND last = ?", blob(*erased),
                      table.number, last);
    }
  });
}

bool SqliteMaintenance::erase_some_chat(const Player& player, Unerased& unerased) {
  bool found_any = false;
  unerased.attempt("chat", 0, [&] {
    database_.run(
        "UPDATE chat SET player = '', name = '', text = '' WHERE (table_id, number) IN"
        " (SELECT table_id, number FROM chat WHERE player = ? LIMIT 200)",
        player.id);
    found_any = database_.rows_changed() != 0;
  });
  return found_any;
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

}  // namespace dicehall
