#pragma once

#include <deque>
#include <map>

#include "server/activity/activity.hpp"
#include "server/hall/async/async_group.hpp"
#include "server/hall/outbox/reader.hpp"

namespace dicehall {

inline Refusal damaged_table(TableId table) {
  return {ErrorCode::damaged, "table " + table.to_string() + " is damaged in the server's store"};
}

/// Restores the tables that are not in memory, on the reader's thread. One load serves all who
/// wait for it, and the last few are kept.
class Archive {
 public:
  struct Copy {
    std::optional<StoredTable> stored;   ///< Nothing if there is no such table.
    std::unique_ptr<Activity> activity;  ///< Nor if it is damaged.
  };

  Archive(const Time& now, Gate& gate, Reader& reader) : now_(now), gate_(gate), reader_(reader) {}

  /// Await `Outbox::until_sent` first. Throws a Refusal if the store fails.
  Async<std::shared_ptr<Copy>> load(TableId id);
  /// Null unless it is one of the last few, and no older than that.
  std::shared_ptr<Copy> recent(TableId id, Duration age) const;
  /// What has been read of that table, or of any, is out of date. A load under way is made again.
  void forget(std::optional<TableId> id = {});

 private:
  struct Load {
    TableId id;
    Copy copy;
    std::optional<Refusal> failure;
    std::vector<std::pair<std::optional<Tab>, Signal>> waiting;
    bool is_stale = false;
    Time ended;
  };

  Async<> carry_out(std::shared_ptr<Load> load);

  const Time& now_;
  Gate& gate_;
  Reader& reader_;
  std::map<TableId, std::shared_ptr<Load>> under_way_;
  std::deque<std::shared_ptr<Load>> recent_;  ///< The latest first.
  AsyncGroup loading_;
};

}  // namespace dicehall
