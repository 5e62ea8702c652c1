#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/store/types.hpp"

namespace dicehall {

/// Gives a table's updates `after` + 1 to `last`, or throws StoreError.
using ReadUpdates = std::function<std::vector<std::string>(Seq after, Seq last)>;

/// Hears what is found on going through a store, which is not changed by it.
struct Inspector {
  static constexpr const char* older_format =
      "the store has an older format, whose games cannot be checked until this server has been "
      "started on it";

  /// What is wrong, in a line.
  std::function<void(const std::string&)> fault;
  /// A table as it would be recovered. Its log may be too long to read at once.
  std::function<void(const StoredTable&, const ReadUpdates&)> table;

  /// Fills in what follows from the updates, and passes the table on. `read` may give too few,
  /// which throws StoreDamage.
  void inspect(StoredTable stored, const ReadUpdates& read) const {
    const ReadUpdates read_all = [&](Seq after, Seq last) {
      auto updates = read(after, last);
      if (std::ssize(updates) != last - after) throw StoreDamage("part of its log is missing");
      return updates;
    };
    const Seq last = stored.last_seq;
    if (stored.snapshot_seq != last) stored.later_updates = read_all(stored.snapshot_seq, last);
    if (last != 0 && (stored.ended || stored.later_updates.empty()))
      stored.snapshot_update = read_all(last - 1, last).front();
    table(stored, read_all);
  }
};

}  // namespace dicehall
