#pragma once

#include "server/hall/requests/request.hpp"

namespace dicehall {

/// A table to open, unless its creator has opened one with the same key already.
struct Opening {
  TableSetup setup;  ///< Its id is chosen later.
  PlayerId creator;
  std::optional<std::string> key;
  /// Whether the earlier table counts even once it has ended.
  bool key_outlives_table = true;
};

struct Opened {
  Room* room = nullptr;
  bool is_new = false;
};

Async<Opened> find_or_open(Request& request, Opening opening);

}  // namespace dicehall
