#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

/// Where the token of one name at one server is kept, for the user's eyes alone.
class TokenFile {
 public:
  TokenFile(const ServerAddress& server, const std::string& name);

  std::optional<std::string> load() const;
  /// Gives the reason if it cannot.
  std::optional<std::string> save(const std::string& token) const;
  /// For a StateLock on this player.
  std::filesystem::path lock_file() const { return file_.string() + ".lock"; }

 private:
  std::filesystem::path file_;
};

}  // namespace dicehall::client
