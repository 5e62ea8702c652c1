#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include <sys/types.h>

namespace dicehall {

/// A shell command whose standard input and output are ours. It and all that it starts end with
/// this object, and with this process, even if that is killed. It inherits no secret variable, and
/// no other descriptor than standard error.
class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;
  enum class Heard : std::uint8_t { output, end, nothing };

  /// Throws std::system_error.
  explicit ChildProcess(const std::string& command);
  ~ChildProcess() { end(); }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// False if the child has not taken it in time.
  bool write(std::string_view text, Deadline deadline) const;
  bool has_unread_input() const;
  /// Appends some of its output, even if the deadline has passed.
  Heard read(std::string& output, Deadline deadline) const;
  /// Closes its input, and lets it exit by itself. Says how it ended.
  std::string end(std::chrono::milliseconds patience = std::chrono::seconds(1));
  void kill() const;

 private:
  struct Pipe {
    Pipe();
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int from = -1;
    int to = -1;
  };

  Pipe input_;  ///< Both ends stay open, so that writing to a dead child raises no SIGPIPE.
  Pipe output_;
  Pipe lifeline_;
  pid_t pid_ = 0;
};

}  // namespace dicehall
