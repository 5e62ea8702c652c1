#pragma once

#include <string>

#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

/// In half blocks, which stand for the light parts, so it needs a dark background.
std::string qr_code(const std::string& link);

/// The link, the command and, if the terminal `can_draw` it, the QR code. In whole lines.
std::string table_invitation(const ServerAddress& server, const std::string& table, bool can_draw);

}  // namespace dicehall::client
