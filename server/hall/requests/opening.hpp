#pragma once

#include "server/hall/requests/request.hpp"

namespace dicehall {

/// A table or a tournament to open, unless its creator has opened one with the same key already.
struct Opening {
  static Opening of_table(TableSetup setup, PlayerId creator, std::optional<std::string> key);

  /// It is called once an id has been found, and may throw a Refusal.
  std::function<std::unique_ptr<Activity>(const Request&, TableId)> make;
  PlayerId creator;
  std::optional<std::string> key;
  std::optional<Practice> practice;
  /// Whether the earlier table counts even once it has ended.
  bool key_outlives_table = true;
  /// An earlier one that does not count. It is called off, if it is still unfinished.
  std::optional<TableId> replaces;
};

struct Opened {
  Room* room = nullptr;
  bool is_new = false;
};

Async<Opened> find_or_open(Request& request, Opening opening);

}  // namespace dicehall
