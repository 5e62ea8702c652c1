#pragma once

#include "server/hall/interface/settings.hpp"

// How long a room may stand still before it is closed, unless the operator has said otherwise.

namespace dicehall {

inline constexpr Duration standstill_of_people = std::chrono::days(30);
inline constexpr Duration standstill_of_bots = std::chrono::days(1);
/// How long a finished table keeps all its subscribers, and a table without players its place.
inline constexpr Duration linger = std::chrono::minutes(10);

/// That of a tournament, which may be announced days ahead.
inline Duration longest_standstill(const HallSettings& settings) {
  constexpr int times_longer = 7;
  return settings.abandon_after ? times_longer * *settings.abandon_after : standstill_of_people;
}

}  // namespace dicehall
