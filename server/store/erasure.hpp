#pragma once

#include <algorithm>
#include <string>

#include "common/json/json_writer.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// How headers, snapshots and updates name a player. No user's text can imitate it, since its
/// quotation marks would be escaped.
inline std::string stored_name(const PlayerId& player, std::string_view name) {
  return JsonWriter().field("player", player).field("name", name).take();
}

/// The `against` of an opponent's result, once the player has been deleted.
inline std::string without_name(const std::string& against, const Player& player) {
  std::vector<std::string> names = JsonValue::parse(against).texts();
  if (const auto name = std::ranges::find(names, player.name); name != names.end())
    *name = erased_name;
  return JsonWriter().value(names).take();
}

}  // namespace dicehall
