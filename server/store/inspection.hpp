#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/store/types.hpp"

namespace dicehall {

/// Hears what is found on going through a store, which is not changed by it.
struct Inspector {
  static constexpr const char* older_format =
      "the store has an older format, whose games cannot be checked until this server has been "
      "started on it";

  /// What is wrong, in a line.
  std::function<void(const std::string&)> fault;
  /// A table as it would be recovered, with all of its updates.
  std::function<void(const StoredTable&, const std::vector<std::string>& updates)> table;

  /// Fills in what follows from the updates, and passes the table on.
  void inspect(StoredTable stored, const std::vector<std::string>& updates) const {
    const Seq count = std::ssize(updates);
    if (count != stored.last_seq || stored.snapshot_seq < 0 || stored.snapshot_seq > count) {
      fault("table " + stored.id.to_string() + ": part of its log is missing");
      return;
    }
    stored.later_updates.assign(updates.begin() + stored.snapshot_seq, updates.end());
    if (count != 0 && stored.later_updates.empty()) stored.snapshot_update = updates.back();
    table(stored, updates);
  }
};

}  // namespace dicehall
