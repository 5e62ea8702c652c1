#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/store/records.hpp"
#include "server/store/sqlite/database.hpp"

namespace dicehall {

/// The updates of all tables, in the order written.
///
/// An index by table would dirty a page for every update, which costs more than all the rest of an
/// action. So the rows are only ever appended, and each points to its table's previous one. A
/// *bookmark*, written with each snapshot, says where a chain can be entered. The ends of chains
/// that have grown past their last bookmark are kept here, and found again by `load`.
class UpdateLog {
 public:
  using Position = std::int64_t;

  explicit UpdateLog(sqlite::Database& database) : database_(database) {}

  /// Call it first, and again after a transaction is rolled back. Gives the last position that was
  /// on a damaged page, where some chain may have ended; 0 if there is none. If the damage has no
  /// end it throws, but the chains before it can be read.
  Position load();

  void append(const record::Update& update);
  void bookmark(TableId table);

  std::vector<std::string> range(TableId table, Seq after, Seq last);
  std::optional<Seq> last_seq_past_bookmark(TableId table) const;

  /// Where the next update goes.
  Position end() const { return next_position_; }
  /// Where the table's last update is; 0 if it has none.
  Position end_of(TableId table);

  /// Deletes the updates under the table's first bookmark. False if none were left.
  bool delete_oldest_part(TableId table);

 private:
  struct Link {
    Seq seq = 0;
    Position position = 0;
  };

  struct Tail {
    Position first = 0;
    Link last;
  };

  Seq snapshot_seq_if_unfinished(TableId table);
  void note_tail(TableId table, Link link);
  void advance_scan_start();

  sqlite::Database& database_;
  boost::unordered_flat_map<TableId, Tail, std::hash<TableId>> tails_;
  Position next_position_ = 1;
  Position scan_start_checked_at_ = 0;
};

}  // namespace dicehall
