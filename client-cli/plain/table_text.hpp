#pragma once

#include <string>

#include "client-cli/net/server_address.hpp"
#include "client-cli/table/table_view.hpp"

namespace dicehall::client {

// What the plain client prints about a table. Each text is whole lines, or empty.

std::string arrival_text(const TableView& view, const ServerAddress& server);
std::string prompt_text(const TableView& view, const TableView::Turn& turn);
/// What the clock is doing to the viewer's seat.
std::string absence_text(const TableView& view);
std::string help_text(const TableView& view);

}  // namespace dicehall::client
