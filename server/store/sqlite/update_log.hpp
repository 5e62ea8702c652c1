#pragma once

#include <mutex>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/store/fold.hpp"
#include "server/store/records.hpp"
#include "server/store/sqlite/database.hpp"

namespace dicehall {

/// The updates of all tables.
///
/// Filing each under its table would dirty a page for every update, which costs more than all the
/// rest of an action. So a commit's updates make one row of `commits`, and each table's stay in
/// memory too, as its *tail*, until they are folded. Only `load` and erasure read `commits`, and a
/// row of it is deleted once all its updates are in folds.
class UpdateLog {
 public:
  /// Of a row of `commits`.
  using Number = std::int64_t;

  struct Tail {
    Number since = 0;
    std::vector<Fold> folds;  ///< That are yet to be written.
  };

  using Tails = boost::unordered_flat_map<TableId, Tail, std::hash<TableId>>;

  explicit UpdateLog(sqlite::Database& database) : database_(database) {}

  /// Call it first, and again after a commit is rolled back. False if some rows were damaged. If
  /// the damage has no end it throws, but what came before it can be read.
  bool load();
  void unload();
  bool is_loaded() const { return is_loaded_; }

  void append(const record::Update& update);
  void fold(TableId table);
  /// Until the store is opened again.
  void set_aside(TableId table);
  void give_up(TableId table);
  /// Call the one at the end of each transaction, and the other once that is committed.
  void flush();
  void note_durable();
  Tails& tails() { return tails_; }

  // These may be called from a second thread, if the first has the `lock` while it changes the log.
  // They keep it only to copy from memory. While the log is not loaded, what needs the tails
  // throws.

  std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }
  /// `folds` is that thread's connection. `last` must be durable.
  std::vector<std::string> range(sqlite::Database& folds, TableId table, Seq after, Seq last);
  /// As far as that is durable. 0 if it has no tail.
  Seq end_of_tail(TableId table);
  std::set<TableId> tables_set_aside();
  bool is_set_aside(TableId table);

  /// Deletes some of the rows that are no longer needed. True if more are left. It passes over
  /// those that it has once failed to delete for damage.
  bool trim();
  /// The rows that `trim` has yet to reach are from here to before `end`.
  Number begin() { return std::max(database_.integer("SELECT trimmed_to FROM hall"), damaged_to_); }
  Number end() const { return end_; }

 private:
  void add_to_tail(TableId table, Seq seq, std::string_view update);
  std::unique_lock<std::recursive_mutex> lock_if_loaded();
  Seq saved_through(TableId table);
  Number advance_scan_start();

  sqlite::Database& database_;
  std::recursive_mutex mutex_;
  bool is_loaded_ = false;
  Tails tails_;
  /// While a commit is under way: where the tails that it touches had ended, and those it has
  /// folded.
  boost::unordered_flat_map<TableId, Seq, std::hash<TableId>> durable_ends_;
  std::multimap<TableId, std::vector<Fold>> being_folded_;
  std::set<TableId> set_aside_;
  /// Tables whose folds are behind a damaged index, and their first rows, which a backup needs.
  std::map<TableId, Number> held_back_;
  /// Three lines for each update of this commit: its table, its `seq` and itself.
  std::string unwritten_;
  bool has_folded_ = false;
  Number damaged_to_ = 0;
  Number end_ = 0;
};

}  // namespace dicehall
