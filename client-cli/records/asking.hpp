#pragma once

#include "client-cli/session/channel.hpp"

namespace dicehall::client {

/// A session for a command that asks one thing after another. Notices go to standard error.
class Asking {
 public:
  /// Returns once the server has welcomed the player.
  explicit Asking(const Account& account);

  /// Waits for the answer, and throws if that is an error.
  template <class Answer>
  Answer ask(const Typed auto& request, Patience patience = Patience::waits) {
    std::optional<Answer> answer;
    channel_.ask<Answer>(
        request, [&](const Answer& given) { answer = given; }, throw_refusal, patience);
    wait_until([&] { return answer.has_value(); });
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
  Channel channel_{session_, {}, {.changed = [this] { wake(); }}};
};

/// Runs the loop until the download that `start` begins has ended, or a signal stops the loop for
/// good. It sets `handlers.ended`.
std::optional<DownloadFailure> await_download(decltype(download)& start, Loop& loop,
                                              const Source& source, const std::string& subject,
                                              DownloadHandlers handlers);

/// For a download: says on standard error why it waits, the first time.
std::function<void(const std::string& reason)> notice_of_waiting();

}  // namespace dicehall::client
