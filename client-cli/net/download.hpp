#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client-cli/net/loop.hpp"
#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

struct LogHandlers {
  /// Gets each line without its end. An exception ends the download, as a failure.
  std::function<void(std::string_view text)> line;
  /// Called once, with the reason, safe to print, unless the whole log has come.
  std::function<void(const std::optional<std::string>& failure)> ended;
};

/// Fetches a table's log over HTTP, holding no more than a line of it.
void download_log(Loop& loop, const ServerAddress& server, const std::string& table,
                  LogHandlers handlers);

}  // namespace dicehall::client
