#include "kit/programs/child_process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kit/programs/environment.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

constexpr int lifeline_descriptor = 3;

/// A watchdog waits for the lifeline to close, and then kills the process group.
constexpr const char* guarded_command =
    R"({ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 & exec /bin/sh -c "$1" 3<&-)";

void close_once(int& descriptor) {
  if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

bool becomes_ready(int descriptor, short event, ChildProcess::Deadline deadline) {
  for (pollfd wanted{descriptor, event, 0};;) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    const auto wait = std::clamp<std::chrono::milliseconds>(left, 0ms, 1h);
    if (::poll(&wanted, 1, static_cast<int>(wait.count())) > 0) return true;
    if (left <= 0ms) return false;
  }
}

}  // namespace

ChildProcess::Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a program");
  from = ends[0];
  to = ends[1];
}

ChildProcess::Pipe::~Pipe() {
  close_once(from);
  close_once(to);
}

ChildProcess::ChildProcess(const std::string& command) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input_.from, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output_.to, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, lifeline_.from, lifeline_descriptor);
  posix_spawn_file_actions_addclosefrom_np(&files, lifeline_descriptor + 1);
  posix_spawnattr_t own_group;
  posix_spawnattr_init(&own_group);
  posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);

  std::array<std::string, 5> words{"sh", "-c", guarded_command, "sh", command};
  const std::array<char*, 6> arguments{words[0].data(), words[1].data(), words[2].data(),
                                       words[3].data(), words[4].data(), nullptr};
  const int error = ::posix_spawn(&pid_, "/bin/sh", &files, &own_group, arguments.data(),
                                  environment_without_secrets().data());
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&own_group);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a program");
  close_once(output_.to);
  ::fcntl(input_.to, F_SETFL, O_NONBLOCK);
}

bool ChildProcess::write(std::string_view text, Deadline deadline) const {
  while (!text.empty()) {
    const ssize_t written = ::write(input_.to, text.data(), text.size());
    if (written > 0) {
      text.remove_prefix(written);
    } else if (!becomes_ready(input_.to, POLLOUT, deadline)) {
      return false;
    }
  }
  return true;
}

ChildProcess::Heard ChildProcess::read(std::string& output, Deadline deadline) const {
  if (!becomes_ready(output_.from, POLLIN, deadline)) return Heard::nothing;
  std::array<char, 4096> block{};
  const ssize_t length = ::read(output_.from, block.data(), block.size());
  if (length <= 0) return Heard::end;
  output.append(block.data(), length);
  return Heard::output;
}

bool ChildProcess::has_unread_input() const {
  int bytes = 0;
  return ::ioctl(input_.from, FIONREAD, &bytes) == 0 && bytes > 0;
}

void ChildProcess::kill() const {
  if (pid_ != 0) ::kill(-pid_, SIGKILL);
}

std::string ChildProcess::end(std::chrono::milliseconds patience) {
  if (pid_ == 0) return "";
  close_once(input_.to);
  int status = 0;
  bool has_exited = false;
  for (const auto deadline = std::chrono::steady_clock::now() + patience;
       !has_exited && std::chrono::steady_clock::now() < deadline;
       std::this_thread::sleep_for(1ms)) {
    has_exited = ::waitpid(pid_, &status, WNOHANG) != 0;
  }
  kill();
  if (!has_exited) ::waitpid(pid_, &status, 0);
  pid_ = 0;
  if (!has_exited) return "did not exit in time, and was killed";
  return WIFEXITED(status) ? "exited with status " + std::to_string(WEXITSTATUS(status))
                           : "was killed by signal " + std::to_string(WTERMSIG(status));
}

}  // namespace dicehall
