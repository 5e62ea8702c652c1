// How PostgresMaintenance deletes a player.

#include <algorithm>

#include "server/store/erasure.hpp"
#include "server/store/packing.hpp"
#include "server/store/postgres/postgres_maintenance.hpp"
#include "server/store/rows.hpp"

namespace dicehall {

/// What is folded has its mentions, so it comes last: nothing slips by while it is being folded.
std::optional<std::int64_t> PostgresMaintenance::erase_player(const Player& player,
                                                              std::int64_t from,
                                                              Unerased& unerased) {
  // Folding locks the same rows, in the other order.
  database().query("SELECT pg_advisory_xact_lock(hashtext('dicehall folds'))");
  if (from == 0) {
    // A tournament's games have its title, but do not name its organiser.
    unerased.attempt("the titles of their tournaments", 0, [&] {
      database().query(
          "INSERT INTO mentions SELECT creator, id, 0 FROM tables WHERE creator = $1 AND lasting"
          " ON CONFLICT DO NOTHING",
          {player.id});
    });
  }
  if (from != INT64_MAX) return erase_in_unfolded(player, from, unerased);
  if (erase_some_chat(player, unerased) || erase_some_mentions(player, unerased)) return from;
  unerased.attempt("histories", 0, [&] { erase_results(player); });
  unerased.attempt("reports", 0, [&] { erase_in_reports(player); });
  unerased.attempt("orders", 0,
                   [&] { database().query("DELETE FROM orders WHERE who = $1", {player.id}); });
  database().query(
      "DELETE FROM bulletins WHERE player = $1 AND epoch <> ALL (SELECT epoch FROM leases)",
      {player.id});
  unerased.attempt("the list of players", 0,
                   [&] { database().query("DELETE FROM players WHERE id = $1", {player.id}); });
  return {};
}

/// `from` is a table's number and the `seq` that it is done up to, in one.
std::int64_t PostgresMaintenance::erase_in_unfolded(const Player& player, std::int64_t from,
                                                    Unerased& unerased) {
  constexpr std::int64_t one_table = std::int64_t{1} << 32U;
  Seq updates_left = 1000;
  postgres::Rows tables(nullptr);
  unerased.attempt("some tables", from, [&] {
    tables = database().query(
        "SELECT number, id, unfolded_from FROM tables"
        " WHERE number >= $1 AND unfolded_from IS NOT NULL ORDER BY number LIMIT 10",
        {from / one_table});
  });
  std::int64_t next = INT64_MAX;
  while (tables.next()) {
    const std::int64_t start = tables.integer(0) * one_table;
    const TableId table{tables.integer(1)};
    Seq last = 0;
    unerased.attempt("table " + table.to_string(), -1, [&] {
      last = database().integer("SELECT max(seq) FROM updates WHERE table_id = $1", {table.number});
    });
    const Seq done = std::max<Seq>(from - start, tables.integer(2) - 1);
    const Seq count = std::clamp<Seq>(last - done, 0, updates_left);
    erase_in_updates(player, table, done, done + count, unerased);
    erase_in_table(player, table, unerased);
    updates_left -= count;
    if (updates_left == 0) return start + done + count;
    next = start + one_table;
  }
  return next;
}

bool PostgresMaintenance::erase_some_mentions(const Player& player, Unerased& unerased) {
  postgres::Rows mentions(nullptr);
  unerased.attempt("some tables", -1, [&] {
    mentions = database().query(
        "DELETE FROM mentions WHERE ctid = ANY (ARRAY("
        " SELECT ctid FROM mentions WHERE player = $1 LIMIT 10)) RETURNING table_id, last",
        {player.id});
  });
  bool found_any = false;
  for (; mentions.next(); found_any = true) {
    const TableId table{mentions.integer(0)};
    const Seq last = mentions.integer(1);
    erase_in_table(player, table, unerased);
    unerased.attempt("table " + table.to_string(), last, [&] {
      auto row = database().query("SELECT packed FROM folds WHERE table_id = $1 AND last = $2",
                                  {table.number, last});
      if (const auto erased = row.next() ? packed_without(row.bytes(0), player) : std::nullopt)
        database().query("UPDATE folds SET packed = $3 WHERE table_id = $1 AND last = $2",
                         {table.number, last, blob(*erased)});
    });
  }
  return found_any;
}

void PostgresMaintenance::erase_in_updates(const Player& player, TableId table, Seq after, Seq last,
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
}

void PostgresMaintenance::erase_in_table(const Player& player, TableId table, Unerased& unerased) {
  unerased.attempt("table " + table.to_string(), 0, [&] {
    // The lock keeps another node's newer snapshot from being overwritten.
    auto row = database().query(
        "SELECT header, snapshot, creator = $2 AND lasting FROM tables"
        " WHERE id = $1 AND strpos(header || snapshot, $2) > 0 FOR NO KEY UPDATE",
        {table.number, player.id});
    if (!row.next()) return;
    const auto without = row.boolean(2) ? without_creator : without_player;
    database().query("UPDATE tables SET header = $2, snapshot = $3 WHERE id = $1",
                     {table.number, without(row.text(0), player), without(row.text(1), player)});
  });
}

bool PostgresMaintenance::erase_some_chat(const Player& player, Unerased& unerased) {
  std::int64_t lines = 0;
  unerased.attempt("chat", 0, [&] {
    lines = database()
                .query(
                    "UPDATE chat SET player = '', name = '', text = ''"
                    " WHERE ctid = ANY (ARRAY(SELECT ctid FROM chat WHERE player = $1 LIMIT 200))",
                    {player.id})
                .changed();
  });
  return lines != 0;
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
