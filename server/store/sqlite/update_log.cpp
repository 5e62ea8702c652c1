#include "server/store/sqlite/update_log.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "common/text/text.hpp"
#include "server/store/packing.hpp"
#include "server/store/sqlite/folds.hpp"

namespace dicehall {
namespace {

bool may_be_unfinished(sqlite::Database& database, TableId table) try {
  return database.integer("SELECT 1 FROM tables WHERE id = ? AND ended IS NULL", {table}) != 0;
} catch (const StoreDamage&) {
  return true;
}

}  // namespace

bool UpdateLog::load() {
  is_loaded_ = true;
  note_durable();
  tails_.clear();
  held_back_.clear();
  unwritten_.clear();
  end_ = database_.integer("SELECT scan_start FROM hall");
  if (end_ < 1) throw StoreDamage("the row that says where the latest updates begin is lost");
  std::unordered_map<TableId, Seq> saved;
  const auto last_lost = sqlite::scan_past_damage(
      database_, "SELECT number, packed FROM commits WHERE number >= ? ORDER BY number", end_,
      [&](const sqlite::Statement& row) {
        end_ = row.integer(0);
        const std::string text = unpack(row.text(1));
        const auto lines = lines_in(text);
        for (std::size_t i = 0; i + 2 < lines.size(); i += 3) {
          const TableId table{parse_integer(lines[i]).value()};
          const Seq seq = parse_integer(lines[i + 1]).value();
          const auto [known, is_new] = saved.try_emplace(table);
          if (is_new) known->second = saved_through(table);
          if (seq > known->second) add_to_tail(table, seq, lines[i + 2]);
        }
        ++end_;
      });
  if (last_lost == INT64_MAX)
    throw StoreDamage("the page that the next update belongs on is damaged");
  if (last_lost) end_ = std::max(end_, *last_lost + 1);
  return !last_lost;
}

/// More than any update's `seq`, if the table is to get no tail.
Seq UpdateLog::saved_through(TableId table) try {
  return may_be_unfinished(database_, table) ? sqlite::folded_through(database_, table) : INT64_MAX;
} catch (const StoreDamage&) {
  held_back_.emplace(table, end_);
  return INT64_MAX;
}

void UpdateLog::unload() {
  const auto locked = lock();
  is_loaded_ = false;
}

void UpdateLog::append(const record::Update& update) {
  durable_ends_.try_emplace(update.table, end_of_tail(update.table));
  for (const std::int64_t number : {update.table.number, update.seq}) {
    const fmt::format_int digits(number);
    unwritten_.append(digits.data(), digits.size()).push_back('\n');
  }
  unwritten_.append(*update.text).push_back('\n');
  add_to_tail(update.table, update.seq, *update.text);
}

void UpdateLog::add_to_tail(TableId table, Seq seq, std::string_view update) {
  add_update(tails_.try_emplace(table, Tail{.since = end_}).first->second.folds, seq, update);
}

void UpdateLog::fold(TableId table) {
  const auto tail = tails_.find(table);
  if (tail == tails_.end()) return;
  sqlite::write_folds(database_, table, tail->second.folds);
  durable_ends_.try_emplace(table, end_of_tail(table));
  being_folded_.emplace(table, std::move(tail->second.folds));
  tails_.erase(tail);
  has_folded_ = true;
}

void UpdateLog::set_aside(TableId table) {
  set_aside_.insert(table);
  fold(table);
}

void UpdateLog::give_up(TableId table) {
  set_aside_.erase(table);
  held_back_.erase(table);
}

void UpdateLog::flush() {
  if (!unwritten_.empty()) {
    database_.run("INSERT INTO commits VALUES (?,?)",
                  {end_++, blob(pack(unwritten_, Packing::quick))});
    unwritten_.clear();
  }
  // As at a clean stop, or after a rekeying. The next start then reads none of these rows.
  if (std::exchange(has_folded_, false) && tails_.empty()) advance_scan_start();
}

void UpdateLog::note_durable() {
  const auto locked = lock();
  durable_ends_.clear();
  being_folded_.clear();
}

std::unique_lock<std::recursive_mutex> UpdateLog::lock_if_loaded() {
  auto locked = lock();
  if (!is_loaded_) throw StoreError("the last commit has failed");
  return locked;
}

std::vector<std::string> UpdateLog::range(sqlite::Database& folds, TableId table, Seq after,
                                          Seq last) {
  // The tail comes first, since a commit may fold it meanwhile.
  std::vector<Fold> tail;
  const auto copy = [&](const std::vector<Fold>& from) {
    std::ranges::copy_if(from, std::back_inserter(tail),
                         [&](const Fold& fold) { return fold.last > after && fold.first <= last; });
  };
  {
    const auto locked = lock_if_loaded();
    for (auto [old, end] = being_folded_.equal_range(table); old != end; ++old) copy(old->second);
    if (tails_.contains(table)) copy(tails_.at(table).folds);
  }
  UpdateRange range(after, last);
  for (auto rows = folds.query(
           "SELECT first, packed FROM folds WHERE table_id = ?1 AND last > ?2 AND last < ?3 + ?4"
           " AND first <= ?3 ORDER BY last",
           {table, after, last, Fold::max_updates});
       rows.next();)
    range.add(rows.integer(0), unpack(rows.text(1)));
  for (const Fold& fold : tail) range.add(fold.first, fold.lines);
  return range.take();
}

Seq UpdateLog::end_of_tail(TableId table) {
  const auto locked = lock_if_loaded();
  if (const auto end = durable_ends_.find(table); end != durable_ends_.end()) return end->second;
  const auto tail = tails_.find(table);
  return tail != tails_.end() ? tail->second.folds.back().last : 0;
}

std::set<TableId> UpdateLog::tables_set_aside() {
  const auto locked = lock();
  return set_aside_;
}

bool UpdateLog::is_set_aside(TableId table) {
  const auto locked = lock();
  return set_aside_.contains(table);
}

bool UpdateLog::trim() {
  constexpr Number rows_at_once = 250;
  const Number needed_from = advance_scan_start();
  const Number from = begin();
  const Number to = std::min(from + rows_at_once, needed_from);
  if (from >= to) return false;
  try {
    database_.run("DELETE FROM commits WHERE number >= ? AND number < ?", {from, to});
  } catch (const StoreDamage&) {
    damaged_to_ = to;
    throw;
  }
  database_.run("UPDATE hall SET trimmed_to = ?", {to});
  return to < needed_from;
}

/// Records the first row that `load` needs, and gives it.
UpdateLog::Number UpdateLog::advance_scan_start() {
  Number start = end_;
  for (const auto& [table, tail] : tails_) start = std::min(start, tail.since);
  for (const auto& [table, since] : held_back_) start = std::min(start, since);
  database_.run("UPDATE hall SET scan_start = ?1 WHERE scan_start <> ?1", {start});
  return start;
}

}  // namespace dicehall
