#pragma once

#include <string>

#include "server/tournaments/tournament.hpp"

// A tournament as people and their spreadsheets read it.

namespace dicehall::tournaments {

struct Wanted {
  std::string games_of;  ///< A player whose games are to be listed.
  bool cross_table = true;
};

/// Most fields of the `tournament` message. Games under way at one that `is_closed` do not count.
void write_report(JsonWriter& json, const Tournament& tournament, bool is_closed,
                  const Wanted& wanted);

std::string standings_csv(const Tournament& tournament);
std::string games_csv(const Tournament& tournament, bool is_closed);

}  // namespace dicehall::tournaments
