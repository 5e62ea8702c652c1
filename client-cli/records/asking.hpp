#pragma once

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// A session for a command that asks one thing after another. Notices go to standard error.
class Asking {
 public:
  /// Returns once the server has welcomed the player.
  explicit Asking(const Account& account);

  /// Waits for the answer, and throws if that is an error.
  JsonValue ask(std::string_view type, const Session::Fields& fields);
  /// Every page of the history, latest first. An empty `game` is every game.
  std::vector<JsonValue> whole_history(const std::string& game);

  const Session& session() const { return session_; }

 private:
  Loop loop_;
  Session session_;
};

/// For a download: says on standard error why it waits, the first time.
std::function<void(const std::string& reason)> notice_of_waiting();

}  // namespace dicehall::client
