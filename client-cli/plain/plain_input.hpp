#pragma once

#include <chrono>
#include <deque>

#include "client-cli/model/user.hpp"
#include "client-cli/session/worker.hpp"

namespace dicehall::client {

/// Standard input, less the lines that are no commands: answers to questions, and a double tap.
class PlainInput {
 public:
  struct Handlers {
    /// Whether the last command still awaits its result.
    std::function<bool()> is_busy;
    /// After every line, whatever it was, and at the end of the input.
    std::function<void()> taken;
  };

  PlainInput(Loop& loop, Handlers handlers);

  bool is_keyboard() const { return is_keyboard_; }
  bool has_ended() const { return ended_; }
  /// Those that have been read and not yet obeyed, oldest first.
  std::deque<std::string>& lines() { return lines_; }

  /// Does nothing while a line is being read, or after the last.
  void read_next();
  /// The next line is the answer, and anything but a yes is a no.
  void ask(Question question);
  /// Whoever asked is gone.
  void drop_question() { question_.reset(); }

 private:
  void take(const std::optional<std::string>& line);
  bool is_second_enter(const std::string& line);

  Handlers handlers_;
  Worker reader_;
  std::deque<std::string> lines_;
  bool is_keyboard_;
  bool reading_ = false;
  bool ended_ = false;
  std::optional<Question> question_;
  std::optional<std::chrono::steady_clock::time_point> last_enter_;
};

}  // namespace dicehall::client
