#pragma once

#include <functional>
#include <string>
#include <vector>

namespace dicehall {

struct CopyReport {
  bool met_damage = false;
  std::vector<std::string> lost;  ///< A line for each thing that had to be left out.
};

/// Copies all that is sound of a store, which may be in use, into an empty file, and marks the copy
/// as a backup. `now_and_then` is called as the file grows.
CopyReport copy_sqlite_store(const std::string& from, const std::string& to,
                             const std::function<void()>& now_and_then);

}  // namespace dicehall
