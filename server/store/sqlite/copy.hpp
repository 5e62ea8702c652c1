#pragma once

#include <functional>
#include <string>
#include <vector>

namespace dicehall {

/// Copies all that is sound of a store, which may be in use, into an empty file, and marks the copy
/// as a backup. Gives a line for each thing that it had to leave out. `now_and_then` is called as
/// the file grows.
std::vector<std::string> copy_sqlite_store(const std::string& from, const std::string& to,
                                           const std::function<void()>& now_and_then);

}  // namespace dicehall
