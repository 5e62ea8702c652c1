#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "kit/programs/child_process.hpp"
#include "protocol/action.hpp"
#include "protocol/catalog.hpp"
#include "protocol/table_parts.hpp"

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

/// A position, as a program is told of it.
struct Question {
  std::string_view game;
  std::string_view options;  ///< As JSON.
  message::Turn turn;        ///< Its step and its deadline are not told.
  std::function<void(JsonWriter&)> write_state;
  std::optional<std::vector<int>> cup;  ///< The seat's own, while the cups are down.
};

/// The seat's only move, if it has no real choice. A program is not asked for that.
std::optional<Action> forced_action(const GameDescription& game, const message::Turn& turn);

/// A bot that reads a line and answers with one, as docs/bots.md describes. One process answers
/// all its questions. It starts with the first, and anew after a fault that puts it out of step.
class Program {
 public:
  static constexpr std::chrono::milliseconds usual_answer_time{5000};
  /// After so many starts without a readable answer, it fails at once instead of starting again.
  static constexpr int max_vain_starts = 10;

  /// An `answer_time` of 0 is no limit.
  Program(std::string command, std::chrono::milliseconds answer_time)
      : command_(std::move(command)), answer_time_(answer_time) {}

  /// Waits for the answer. Throws a ProgramFault.
  Action decide(const Question& question);
  /// The fault to throw if the rules refuse the latest answer.
  ProgramFault illegal(std::string_view refusal) const;
  bool is_given_up() const { return vain_starts_ == max_vain_starts && !child_; }
  /// Whether it has ever given an answer that could be read.
  bool has_answered() const { return has_answered_; }

 private:
  void read_answer(ChildProcess::Deadline deadline);
  ProgramFault fault(ProgramFault::Kind kind, const std::string& what) const;
  [[noreturn]] void stop_for(ProgramFault::Kind kind, const std::string& what);

  std::string command_;
  std::chrono::milliseconds answer_time_;
  std::optional<ChildProcess> child_;
  int vain_starts_ = 0;
  bool has_answered_ = false;
  ProgramFault::Kind last_fault_{};
  std::string question_;
  std::string answer_;
};

}  // namespace dicehall
