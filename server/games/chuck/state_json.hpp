#pragma once

#include "common/json/json_value.hpp"
#include "server/games/chuck/rules.hpp"

namespace dicehall::chuck {

/// The state as players see it.
void write_state(JsonWriter& json, const State& state);

/// The rest of it, as fields of an open object.
void save_players(JsonWriter& json, const State& state);
/// From those fields, and `state`.
State restore_state(const JsonValue& saved);

}  // namespace dicehall::chuck
