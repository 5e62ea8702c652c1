#pragma once

#include "client-cli/session/token_file.hpp"
#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

namespace dicehall::client {

/// For a field of a request.
inline std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

struct Account {
  ServerAddress server;
  std::string name;      ///< Picks the token on this device, and is what a new player is called.
  std::string password;  ///< Of a private server.
  std::string code;      ///< A link code or a recovery key, to sign in with.
  std::string jwt;       ///< With it, the player is the site's, and no token is read or kept.
  /// What to do with the player who is kept under `name`.
  enum class Kept : std::uint8_t { use, replace_if_refused, replace } kept = Kept::use;
  bool is_bot = false;
  bool is_named = false;  ///< Whether the user has given `name`.
  std::string called;     ///< What they have asked to be called instead, if they are new.

  /// Such a bot waits for a server that is not up, or that turns it away for now.
  bool runs_unattended() const { return is_bot && kept == Kept::use; }

  /// The same, after asking a newcomer at a terminal what they are called.
  Account introduced() const;
  /// Gives the id or code, and takes a link's server. The environment's secrets are not for that.
  std::string follow(const std::string& code_or_link);
  bool has_token() const { return !jwt.empty() || !TokenFile(server, name).load().empty(); }
  std::string no_token_text() const {
    return "this device has no player under the name " + name +
           " at this server. Give the --name that you play under";
  }
};

/// Who this device says that it is: what goes into `hello`, and what is kept of `welcome`.
class Identity {
 public:
  explicit Identity(const Account& account);

  request::Hello hello() const;
  /// Whether another `hello` may do better at once. If not, the server has refused every token, and
  /// the next `hello` starts over. Any other refusal is thrown.
  bool has_more_to_try(const message::Error& error);
  /// What to tell the user when that is false.
  std::string refusal_text() const;
  /// A new link may lead to another store.
  void start_over() { tried_ = 0; }
  /// Gives the reason if a new token cannot be kept.
  std::optional<std::string> welcomed(const message::Welcome& welcome);
  /// Lets `--name` find the player by this name too. False if another player here has it.
  bool also_keep_as(const std::string& name) const;
  /// Once welcomed.
  const std::string& token() const { return tokens_.front(); }

 private:
  Account account_;
  TokenFile file_;
  TokenFile::Tokens tokens_;
  std::size_t tried_ = 0;  ///< How many of them this link has had refused.
};

}  // namespace dicehall::client
