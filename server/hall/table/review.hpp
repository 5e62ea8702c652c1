#pragma once

#include <string>
#include <vector>

#include "common/json/json_writer.hpp"
#include "server/games/solution.hpp"

namespace dicehall {

bool has_roll(const JsonValue& update);

/// Writes `chances` and `exact` into an open object.
void write_chances(JsonWriter& json, const Solution& solution, const Solution::Chances& chances);

/// Writes those for the end of a game, and how it got there: every action's effect on the chances,
/// put down to luck if dice fell, and otherwise to the seat that chose it. `is_house` is as the
/// game ended.
void write_review(JsonWriter& json, const Solution& solution, std::array<bool, 2> is_house,
                  const std::vector<std::string>& log);

}  // namespace dicehall
