#pragma once

#include "protocol/catalog.hpp"

namespace dicehall {

/// The games that are written in C++. Throws std::logic_error if a game.json is at fault.
const Catalog& built_in_catalog();

/// Gives it the strategy `random`, if it has none of that name. Throws a JsonError for a
/// description that the server could not keep to.
JsonValue complete_description(std::string_view text);

/// With each description as it is, in their order.
message::Games games_message(std::vector<JsonValue> descriptions);

}  // namespace dicehall
