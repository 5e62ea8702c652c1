#pragma once

#include "common/json/json_value.hpp"
#include "common/json/json_writer.hpp"
#include "server/games/slop/rules.hpp"

namespace dicehall::slop {

/// The rules that a table's `options` ask for. Throws a Refusal.
Rules read_options(const JsonValue& options, std::size_t seats);

void write_options(JsonWriter& json, const Rules& rules);

}  // namespace dicehall::slop
