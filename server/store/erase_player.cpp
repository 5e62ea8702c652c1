// How Maintenance deletes a player.

#include "server/store/erasure.hpp"
#include "server/store/maintenance.hpp"
#include "server/store/packing.hpp"

namespace dicehall {

/// What is folded has its mentions, so it comes last: nothing slips by while it is being folded.
/// Each mention is deleted as it is seen to, and so `from` need not count them.
std::optional<std::int64_t> Maintenance::erase_player(const Player& player, std::int64_t from,
                                                      Unerased& unerased) {
  if (from == 0) {
    // A tournament's games have its title, but do not name its organiser.
    unerased.attempt("the titles of their tournaments", 0, [&] {
      database().run(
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
                   [&] { database().run("DELETE FROM orders WHERE who = $1", {player.id}); });
  unerased.attempt("the list of players", 0,
                   [&] { database().run("DELETE FROM players WHERE id = $1", {player.id}); });
  return {};
}

bool Maintenance::erase_some_chat(const Player& player, Unerased& unerased) {
  std::int64_t lines = 0;
  unerased.attempt("chat", 0, [&] {
    lines = database().run(
        "UPDATE chat SET player = '', name = '', text = ''"
        " WHERE ctid = ANY (ARRAY(SELECT ctid FROM chat WHERE player = $1 LIMIT 200))",
        {player.id});
  });
  return lines != 0;
}

bool Maintenance::erase_some_mentions(const Player& player, Unerased& unerased) {
  std::vector<std::pair<TableId, Seq>> mentions;
  unerased.attempt("some tables", -1, [&] {
    auto rows = database().query(
        "DELETE FROM mentions"
        " WHERE ctid = ANY (ARRAY(SELECT ctid FROM mentions WHERE player = $1 LIMIT 10))"
        " RETURNING table_id, last",
        {player.id});
    while (rows.next()) mentions.emplace_back(rows.table(0), rows.integer(1));
  });
  for (const auto& mention : mentions) {
    const TableId table = mention.first;
    const Seq last = mention.second;
    erase_in_table(player, table, unerased);
    unerased.attempt("table " + table.to_string(), last,
                     [&] { erase_in_fold(player, table, last); });
  }
  return !mentions.empty();
}

/// The keys of its attempts are below any `seq`. If one text is damaged, the other is still done.
void Maintenance::erase_in_table(const Player& player, TableId table, Unerased& unerased) {
  const std::string what = "table " + table.to_string();
  std::string header;
  std::string snapshot;
  auto without = without_player;
  unerased.attempt(what, -2, [&] {
    // The lock keeps another node's newer snapshot from being overwritten.
    auto row = database().query(
        "SELECT header, snapshot, creator = $2 AND lasting FROM tables"
        " WHERE id = $1 AND strpos(header || snapshot, $2) > 0 FOR NO KEY UPDATE",
        {table, player.id});
    if (!row.next()) return;
    header = row.text(0);
    snapshot = row.text(1);
    if (row.boolean(2)) without = without_creator;
  });
  if (header.empty() && snapshot.empty()) return;
  unerased.attempt(what, -3, [&] { header = without(header, player); });
  unerased.attempt(what, -4, [&] { snapshot = without(snapshot, player); });
  unerased.attempt(what, -2, [&] {
    database().run("UPDATE tables SET header = $2, snapshot = $3 WHERE id = $1",
                   {table, header, snapshot});
  });
}

void Maintenance::erase_in_fold(const Player& player, TableId table, Seq last) {
  std::optional<std::string> erased;
  if (auto row = database().query("SELECT packed FROM folds WHERE table_id = $1 AND last = $2",
                                  {table, last});
      row.next())
    erased = packed_without(row.bytes(0), player);
  if (!erased) return;
  database().run("UPDATE folds SET packed = $3 WHERE table_id = $1 AND last = $2",
                 {table, last, blob(*erased)});
}

void Maintenance::erase_results(const Player& player) {
  auto rows = database().query(
      "SELECT other.number, other.against, coalesce(own.name, $2) FROM results own"
      " JOIN results other USING (table_id) WHERE own.player = $1 AND other.player <> $1",
      {player.id, player.name});
  std::map<std::int64_t, std::string> changed;
  while (rows.next()) changed[rows.integer(0)] = without_opponent(rows.text(1), rows.text(2));
  for (const auto& [number, against] : changed)
    database().run("UPDATE results SET against = $2 WHERE number = $1", {number, against});
  database().run("DELETE FROM results WHERE player = $1", {player.id});
}

void Maintenance::erase_in_reports(const Player& player) {
  auto rows = database().query(
      "SELECT number, body FROM reports WHERE strpos(body, $1) > 0 FOR UPDATE", {player.id});
  std::map<std::int64_t, std::string> changed;
  while (rows.next()) changed[rows.integer(0)] = report_without(rows.text(1), player);
  for (const auto& [number, body] : changed)
    database().run("UPDATE reports SET body = $2 WHERE number = $1", {number, body});
}

}  // namespace dicehall
