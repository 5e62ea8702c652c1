#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace dicehall::client {

/// Where the token of one name at one server is kept, for the user's eyes alone.
class TokenFile {
 public:
  TokenFile(const std::string& server_url, const std::string& name);

  std::optional<std::string> load() const;
  /// Gives the reason if it cannot.
  std::optional<std::string> save(const std::string& token) const;

 private:
  std::filesystem::path file_;
};

}  // namespace dicehall::client
