#pragma once

#include <string>

#include "common/json/json_value.hpp"

namespace dicehall::client {

bool is_error(const JsonValue& message);
/// An `error` message in plain words, safe to print.
std::string error_text(const JsonValue& error);
/// Throws an `error` message: as BadInput if the user's own input was at fault.
void throw_if_error(const JsonValue& message);

}  // namespace dicehall::client
