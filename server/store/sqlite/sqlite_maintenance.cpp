#include "server/store/sqlite/sqlite_maintenance.hpp"

#include <algorithm>

#include "server/store/erasure.hpp"
#include "server/store/packing.hpp"
#include "server/store/sqlite/folds.hpp"

namespace dicehall {

bool SqliteMaintenance::expire_tables(const Cutoffs& cutoffs, DamagedParts& damaged,
                                      Expired& expired) {
  const auto oldest = [&](Time cutoff, const char* select) -> std::optional<std::int64_t> {
    for (auto rows = database_.query(select, {cutoff}); rows.next();) {
      if (!damaged.tables().contains(rows.integer(0))) return rows.integer(0);
    }
    return {};
  };
  const int parts_at_once = is_short_of_disk ? 1 : 16;
  for (int part = 0; part < parts_at_once; ++part) {
    auto number =
        oldest(cutoffs.passing,
               "SELECT number FROM tables WHERE ended < ? AND NOT lasting ORDER BY ended");
    if (!number)
      number = oldest(cutoffs.lasting, "SELECT number FROM tables WHERE ended < ? ORDER BY ended");
    if (!number) return false;
    if (damaged.try_tables({*number}, [&] { return expire_part_of(*number); })) ++expired.tables;
  }
  return true;
}

bool SqliteMaintenance::expire_part_of(std::int64_t number) {
  const TableId table{database_.integer("SELECT id FROM tables WHERE number = ?", {number})};
  database_.run(
      "DELETE FROM folds WHERE number IN (SELECT number FROM folds WHERE table_id = ? LIMIT 1)",
      {table});
  if (sqlite::folded_through(database_, table) != 0) return false;
  database_.run("DELETE FROM mentions WHERE table_id = ?", {table});
  database_.run("DELETE FROM chat WHERE table_id = ?", {table});
  database_.run("DELETE FROM tables WHERE number = ?", {number});
  return true;
}

/// `from` counts through `commits`.
std::int64_t SqliteMaintenance::erase_in_unfolded(const Player& player, std::int64_t from,
                                                  Unerased& unerased) {
  constexpr std::int64_t rows_at_once = 200;
  unerased.attempt("some updates", 0, [&] {
    if (database_.integer("SELECT 1 FROM commits WHERE number < ?", {log_.begin()}) != 0)
      throw StoreDamage("some updates could not be deleted when they had been folded");
  });
  from = std::max(from, log_.begin());
  const std::int64_t to = std::min(from + rows_at_once, log_.end());
  for (std::int64_t number = from; number < to; ++number)
    unerased.attempt("some updates", number, [&] { erase_in_commit(player, number); });
  if (to < log_.end()) return to;
  // Last, since a failed commit has them read again. One that was folded meanwhile has a mention.
  erase_in_tails(player, unerased);
  return INT64_MAX;
}

void SqliteMaintenance::erase_in_commit(const Player& player, UpdateLog::Number number) {
  for (const std::string& packed :
       database_.texts("SELECT packed FROM commits WHERE number = ?", {number})) {
    if (const auto erased = packed_without(packed, player))
      database_.run("UPDATE commits SET packed = ? WHERE number = ?", {blob(*erased), number});
  }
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

}  // namespace dicehall
