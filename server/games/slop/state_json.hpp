#pragma once

#include "common/json/json_value.hpp"
#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

/// The state as players see it, which leaves out `turns_played`.
void write_state(JsonWriter& json, const State& state, std::size_t seats);
State read_state(const JsonValue& json);

}  // namespace dicehall::slop
