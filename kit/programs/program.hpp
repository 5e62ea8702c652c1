#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>

#include "kit/programs/child_process.hpp"
#include "protocol/action.hpp"

namespace dicehall {

/// Why a program loses a game. The message is safe to print, and has the line that was sent.
class ProgramFault : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t { illegal, unreadable, exited, silent };
  static constexpr std::array<std::string_view, 4> kind_names{"illegal", "unreadable", "exited",
                                                              "silent"};

  ProgramFault(Kind kind, const std::string& message) : runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// How long a program is waited for. Zero is no limit.
struct ProgramTimes {
  std::chrono::milliseconds answer{5000};
  std::chrono::milliseconds start{30'000};  ///< On top of that, until a process first answers.
};

/// A bot that is told lines, and answers some with one. One process gets them all. It starts with
/// the first, and anew after a fault that puts it out of step.
class Program {
 public:
  /// After so many starts without a readable answer, it fails at once instead of starting again.
  static constexpr int max_vain_starts = 10;

  Program(std::string command, ProgramTimes times) : command_(std::move(command)), times_(times) {}

  /// Closes its input, and gives it the time of an answer to exit. Standard error is told if it
  /// fails to.
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Waits for the answer. Throws a ProgramFault.
  Action ask(std::string line);
  /// For a line that has no answer. Any fault shows at the next question.
  void tell(std::string line);
  /// Waits until it has dealt with every line, and reads on. Throws a ProgramFault.
  void await_reading();
  /// The fault to throw if the rules refuse the latest answer.
  ProgramFault illegal(std::string_view refusal) const;
  bool is_given_up() const { return vain_starts_ >= max_vain_starts && !child_; }
  /// Whether it has ever given an answer that could be read.
  bool has_answered() const { return has_answered_; }

 private:
  /// Starts it if need be, and gives when its time is up.
  ChildProcess::Deadline begin_waiting();
  void send(std::string line, ChildProcess::Deadline deadline);
  void refuse_unasked_output();
  void read_answer(ChildProcess::Deadline deadline);
  [[noreturn]] void stop_for_silence();
  ProgramFault fault(ProgramFault::Kind kind, const std::string& what) const;
  [[noreturn]] void stop_for(ProgramFault::Kind kind, const std::string& what);

  std::string command_;
  ProgramTimes times_;
  std::optional<ChildProcess> child_;
  int vain_starts_ = 0;
  bool is_starting_ = true;
  bool has_answered_ = false;
  bool has_opening_brace_ = false;       ///< Of its next line.
  bool is_known_to_keep_quiet_ = false;  ///< After a line that has no answer.
  std::optional<ProgramFault::Kind> last_fault_;
  std::string question_;
  std::string told_;  ///< The latest line with no answer, until it has answered another.
  std::string answer_;
};

}  // namespace dicehall
