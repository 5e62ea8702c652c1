#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

/// Where the token of one name at one server is kept, for the user's eyes alone. Under it are any
/// that the server has refused, which are good again if it was only on the wrong store.
class TokenFile {
 public:
  using Tokens = std::vector<std::string>;

  TokenFile(const ServerAddress& server, const std::string& name);

  /// None only if there is no such file. Throws BadInput if it is unreadable, empty or garbled.
  Tokens load() const;
  /// Gives the reason if it cannot.
  std::optional<std::string> save(const Tokens& tokens) const;
  bool exists() const;
  /// Safe to print.
  std::string name() const;
  /// For a StateLock on this player.
  std::filesystem::path lock_file() const { return file_.string() + ".lock"; }

 private:
  const std::filesystem::path& source() const;

  std::filesystem::path file_;
  std::optional<std::filesystem::path> former_;  ///< Read until there is a `file_`.
};

}  // namespace dicehall::client
