#pragma once

#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/hall/table/table.hpp"

namespace dicehall {

/// What spans this hall's unfinished tables: which are in the lobby, and who has to do with which.
class TableIndex {
 public:
  /// Call it whenever a table's seats change, or it ends.
  void refresh(const Table& table);

  std::size_t table_count() const { return people_.size(); }
  const std::set<TableId>& unfinished() const { return unfinished_; }
  const std::set<TableId>& lobby() const { return lobby_; }
  /// The tables where the player sits or is invited, or that the player created.
  std::vector<TableId> tables_of(const PlayerId& player) const;
  std::vector<PlayerId> players() const;

 private:
  std::unordered_map<TableId, std::vector<PlayerId>> people_;
  std::set<std::pair<PlayerId, TableId>> by_player_;
  std::set<TableId> unfinished_;
  std::set<TableId> lobby_;
};

}  // namespace dicehall
