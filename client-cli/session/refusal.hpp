#pragma once

#include <functional>

#include "protocol/messages.hpp"

namespace dicehall::client {

using Refused = std::function<void(const message::Error&)>;

/// In plain words, safe to print.
std::string error_text(const message::Error& error);
/// As BadInput, if the user's own input was at fault.
[[noreturn]] void throw_refusal(const message::Error& error);

}  // namespace dicehall::client
