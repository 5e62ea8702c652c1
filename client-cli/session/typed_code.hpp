#pragma once

#include <string>
#include <string_view>

#include "client-cli/session/identity.hpp"

namespace dicehall::client {

/// Reads a link code or a recovery key from standard input, and asks for it if that is a terminal.
std::string read_code();

/// The code in a text that may be wrapped, be a link, or be all that `recovery-key` printed. A link
/// also names the account's server. Throws BadInput, which does not repeat the text.
std::string code_in(std::string_view text, Account& account);

}  // namespace dicehall::client
