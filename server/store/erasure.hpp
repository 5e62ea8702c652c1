#pragma once

#include <string>

#include "protocol/json_writer.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// What to replace in stored JSON to take a player's name out of it.
struct Erasure {
  explicit Erasure(const Player& player)
      : old_name(as_json(player.name)),
        old_seat(R"("player":)" + as_json(player.id) + R"(,"name":)" + old_name),
        new_seat(R"("player":)" + as_json(player.id) + R"(,"name":)" + new_name) {}

  /// As in the opponents' results.
  std::string old_name;
  std::string new_name = as_json(erased_name);
  /// As in headers, snapshots and updates.
  std::string old_seat;
  std::string new_seat;

 private:
  static std::string as_json(std::string_view text) { return JsonWriter().value(text).take(); }
};

}  // namespace dicehall
