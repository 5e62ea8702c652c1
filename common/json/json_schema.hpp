#pragma once

#include "common/json/json_value.hpp"

namespace dicehall {

/// Throws a JsonError unless `value` has the schema's `type`, and keeps to its `enum`, `minimum`,
/// `maximum`, `items`, `minItems`, `maxItems` and `uniqueItems`. An object's members, and a schema
/// without a `type`, are left to whoever reads the value.
void require_fit(const JsonValue& value, const JsonValue& schema);

/// Writes an object's members in the order of the schema's `properties`, each with its `default`
/// if it is absent.
void write_with_defaults(JsonWriter& json, const JsonValue& object, const JsonValue& schema);

}  // namespace dicehall
