#include "server/store/sqlite/update_log.hpp"

#include <algorithm>

namespace dicehall {

UpdateLog::Position UpdateLog::load() {
  tails_.clear();
  next_position_ = database_.integer("SELECT scan_start FROM hall");
  std::unordered_map<TableId, Seq> bookmarked;
  const auto last_lost = sqlite::scan_past_damage(
      database_,
      "SELECT position, table_id, seq FROM updates WHERE position >= ? ORDER BY position",
      next_position_, [&](sqlite::Rows& row) {
        const TableId table{row.integer(1)};
        const Link link{row.integer(2), row.integer(0)};
        next_position_ = link.position + 1;
        const auto [bookmark, is_new] = bookmarked.try_emplace(table);
        if (is_new) bookmark->second = snapshot_seq_if_unfinished(table);
        if (link.seq > bookmark->second) note_tail(table, link);
      });
  if (last_lost == INT64_MAX)
    throw StoreDamage("the page that the next update belongs on is damaged");
  if (last_lost) next_position_ = std::max(next_position_, *last_lost + 1);
  scan_start_checked_at_ = next_position_;
  return last_lost.value_or(0);
}

/// Otherwise more than any update's.
Seq UpdateLog::snapshot_seq_if_unfinished(TableId table) try {
  auto row = database_.query("SELECT snapshot_seq FROM tables WHERE id = ? AND ended IS NULL",
                             table.number);
  return row.next() ? row.integer(0) : INT64_MAX;
} catch (const StoreDamage&) {
  return INT64_MAX;
}

void UpdateLog::append(const record::Update& update) {
  constexpr Position check_interval = 4096;
  const Position previous = end_of(update.table);
  database_.run("INSERT INTO updates (position, table_id, seq, previous, body) VALUES (?,?,?,?,?)",
                next_position_, update.table.number, update.seq, previous, *update.text);
  note_tail(update.table, {update.seq, next_position_++});
  if (next_position_ - scan_start_checked_at_ >= check_interval) advance_scan_start();
}

void UpdateLog::bookmark(TableId table) {
  const auto tail = tails_.find(table);
  if (tail == tails_.end()) return;
  database_.run("INSERT INTO bookmarks (table_id, seq, position) VALUES (?,?,?)", table.number,
                tail->second.last.seq, tail->second.last.position);
  tails_.erase(tail);
  // As at a clean stop. The next start then depends on no finished game's pages.
  if (tails_.empty()) advance_scan_start();
}

std::vector<std::string> UpdateLog::range(TableId table, Seq after, Seq last) {
  Position position = database_.integer(
      "SELECT position FROM bookmarks WHERE table_id = ? AND seq >= ? ORDER BY seq LIMIT 1",
      table.number, last);
  if (const auto tail = tails_.find(table); position == 0 && tail != tails_.end()) {
    position = tail->second.last.position;
  }
  std::vector<std::string> updates;
  while (position != 0) {
    auto row = database_.query(
        "SELECT seq, previous, body FROM updates WHERE position = ? AND table_id = ? AND seq > ?",
        position, table.number, after);
    if (!row.next()) break;
    if (row.integer(0) <= last) updates.push_back(row.text(2));
    position = row.integer(1);
  }
  std::ranges::reverse(updates);
  return updates;
}

std::optional<Seq> UpdateLog::last_seq_past_bookmark(TableId table) const {
  const auto tail = tails_.find(table);
  return tail == tails_.end() ? std::nullopt : std::optional(tail->second.last.seq);
}

bool UpdateLog::delete_oldest_part(TableId table) {
  Position position = database_.integer(
      "DELETE FROM bookmarks WHERE table_id = ?1"
      " AND seq = (SELECT min(seq) FROM bookmarks WHERE table_id = ?1) RETURNING position",
      table.number);
  if (position == 0) return false;
  while (position != 0) {
    position = database_.integer(
        "DELETE FROM updates WHERE position = ? AND table_id = ? RETURNING previous", position,
        table.number);
  }
  return true;
}

UpdateLog::Position UpdateLog::end_of(TableId table) {
  if (const auto tail = tails_.find(table); tail != tails_.end()) return tail->second.last.position;
  return database_.integer(
      "SELECT position FROM bookmarks WHERE table_id = ? ORDER BY seq DESC LIMIT 1", table.number);
}

void UpdateLog::note_tail(TableId table, Link link) {
  tails_.try_emplace(table, Tail{.first = link.position}).first->second.last = link;
}

/// Records that every update before some position lies under a bookmark, so `load` can skip them.
void UpdateLog::advance_scan_start() {
  Position start = next_position_;
  for (const auto& [table, tail] : tails_) start = std::min(start, tail.first);
  database_.run("UPDATE hall SET scan_start = ?", start);
  scan_start_checked_at_ = next_position_;
}

}  // namespace dicehall
