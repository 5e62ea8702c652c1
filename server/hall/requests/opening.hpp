#pragma once

#include "server/hall/call.hpp"

namespace dicehall {

/// A table to open, unless its creator has opened one with the same key already.
struct Opening {
  TableSetup setup;  ///< Its id is chosen later.
  PlayerId creator;
  std::optional<std::string> key;
  /// Whether the earlier table counts even once it has ended.
  bool key_outlives_table = true;
  bool has_looked_again = false;
};

/// Finds or opens the table, and passes its room on. `is_new` says which it was.
void find_or_open(const Call& call, Opening opening,
                  std::function<void(const Call&, Room&, bool is_new)> then);

}  // namespace dicehall
