#pragma once

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// A session for a command that asks one thing after another. Notices go to standard error.
class Asking {
 public:
  /// Returns once the server has welcomed the player.
  explicit Asking(const Account& account);

  /// Waits for the answer, and throws if that is an error.
  template <class Answer>
  Answer ask(const Typed auto& request) {
    std::optional<Answer> answer;
    session_.ask<Answer>(request, [&](const Answer& given) {
      answer = given;
      wake();
    });
    loop_.run();
    return answer.value();
  }
  /// Every page of the history, latest first. An empty `game` is every game.
  std::vector<message::PastGame> whole_history(const std::string& game);

  /// Lets the session work. The condition is tested again after each `wake`.
  void wait_until(const std::function<bool()>& condition);
  void wake() { loop_.stop(EXIT_SUCCESS); }

  Session& session() { return session_; }

 private:
  Loop loop_;
  Session session_;
};

/// For a download: says on standard error why it waits, the first time.
std::function<void(const std::string& reason)> notice_of_waiting();

}  // namespace dicehall::client
