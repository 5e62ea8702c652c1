#pragma once

#include "common/json/json_value.hpp"
#include "server/games/chuck/rules.hpp"

namespace dicehall::chuck {

/// The state as players see it.
void write_state(JsonWriter& json, const State& state);

/// The whole state, as fields of an open object, and back.
void save_state(JsonWriter& json, const State& state);
State restore_state(const JsonValue& saved);

}  // namespace dicehall::chuck
