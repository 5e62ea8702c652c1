#pragma once

#include "client-cli/session/token_file.hpp"
#include "common/json/json_value.hpp"

namespace dicehall::client {

struct Account {
  ServerAddress server;
  std::string name;      ///< Picks the token on this device, and is what a new player is called.
  std::string password;  ///< Of a private server.
  std::string code;      ///< A link code or a recovery key, to sign in with.
  /// What to do with the token that is kept under `name`.
  enum class Kept : std::uint8_t { use, replace_if_dead, replace } kept = Kept::use;
  /// A bot runs unattended: it waits for a server that is not up, and signs up anew if forgotten.
  bool is_bot = false;

  /// Gives the id or code, and takes a link's server. The environment's password is not for that.
  std::string follow(const std::string& code_or_link);
  bool has_token() const { return TokenFile(server, name).load().has_value(); }
  std::string no_token_text() const {
    return "this device has no player under the name " + name +
           " at this server. Give the --name that you play under";
  }
};

/// Who this device says that it is: what goes into `hello`, and what is kept of `welcome`.
class Identity {
 public:
  explicit Identity(const Account& account);

  std::string hello() const;
  /// Returns if another `hello` may do better, and otherwise throws what the user should know.
  void refused(const JsonValue& error);
  /// Gives the reason if a new token cannot be kept.
  std::optional<std::string> welcomed(const JsonValue& welcome);
  /// Lets `--name` find the player by this name too. False if another player here has it.
  bool also_keep_as(const std::string& name) const;

 private:
  Account account_;
  TokenFile file_;
  std::optional<std::string> token_;
};

}  // namespace dicehall::client
