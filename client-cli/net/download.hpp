#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client-cli/net/loop.hpp"
#include "client-cli/net/server_address.hpp"
#include "common/json/json_value.hpp"

namespace dicehall::client {

struct DownloadFailure {
  std::string reason;              ///< Safe to print.
  unsigned status = 0;             ///< HTTP's, or 0 if the server did not answer.
  std::optional<JsonValue> error;  ///< The `error` message, if that was the answer.
};

struct DownloadHandlers {
  /// Gets each line without its end. An exception ends the download, as a failure.
  std::function<void(std::string_view text)> line;
  /// Called once, with nothing if all has come.
  std::function<void(const std::optional<DownloadFailure>&)> ended;
  /// If set, a 429 or 503 is no failure: this is told why, and the download tries again later.
  std::function<void(const std::string& reason)> waiting;
};

/// A hall, and who asks it. A download follows no redirect, so no other origin gets a credential.
struct Source {
  ServerAddress server;
  std::string token;
  std::string password;  ///< Of a private server, for someone without a token.
};

/// Fetches lines of JSON over HTTP, holding no more than one of them. The target is within the
/// hall.
void download(Loop& loop, const Source& source, const std::string& target,
              DownloadHandlers handlers);

/// The same for a table's log, which fails unless it has as many lines as its first says.
void download_log(Loop& loop, const Source& source, const std::string& table,
                  DownloadHandlers handlers);

/// The same for a game's leaderboard, which is one line. With no game, it is the usual one's.
void download_leaderboard(Loop& loop, const Source& source, const std::string& game,
                          DownloadHandlers handlers);

}  // namespace dicehall::client
