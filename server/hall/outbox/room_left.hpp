#pragma once

#include <fmt/format.h>

#include "server/hall/interface/settings.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// How much room the store has left.
enum class RoomLeft : std::uint8_t {
  enough,
  little,  ///< It is for the games that have begun.
  none,    ///< But what it takes to delete something.
};

inline RoomLeft room_left_after(const Committed& commit, const HallSettings& settings) {
  const std::int64_t reserve =
      settings.min_free_bytes.value_or(std::min(256 * megabyte, commit.space.all_bytes / 4));
  if (reserve == 0 || commit.space.free_bytes >= reserve) return RoomLeft::enough;
  return commit.space.free_bytes >= std::min(4 * megabyte, reserve / 16) ? RoomLeft::little
                                                                         : RoomLeft::none;
}

inline void log_room_left(RoomLeft left, const Committed& commit, const HallSettings& settings) {
  using enum RoomLeft;
  settings.log(left == enough ? Severity::info : Severity::warning,
               fmt::format("the store has {} MB of room left; {}",
                           std::max<std::int64_t>(commit.space.free_bytes, 0) / megabyte,
                           left == enough   ? "new tables may be opened again"
                           : left == little ? "new tables are refused, and games go on"
                                            : "play waits for more, and expiry goes on"));
}

}  // namespace dicehall
