#include "client-cli/plain/line_reader.hpp"

#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <unistd.h>

namespace dicehall::client {
namespace {

/// Unbuffered, so that no lock of the C library is held when the program exits.
std::optional<std::string> read_line() {
  constexpr std::size_t max_length = 4096;
  std::string line;
  char c = 0;
  while (true) {
    const auto count = ::read(STDIN_FILENO, &c, 1);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return line.empty() ? std::nullopt : std::optional(line);
    if (c == '\n') return line;
    if (line.size() < max_length) line += c;
  }
}

}  // namespace

// Asio would make standard input non-blocking, and with it the terminal that the shell shares. So a
// thread blocks on it instead. It cannot be interrupted, and is left behind at exit.
struct LineReader::Shared {
  std::mutex mutex;
  std::condition_variable asked;
  bool wanted = false;
  Loop* loop = nullptr;  ///< Null once the reader is gone.
};

LineReader::LineReader(Loop& loop, Handler handler) : shared_(std::make_shared<Shared>()) {
  shared_->loop = &loop;
  std::thread([shared = shared_, handler = std::move(handler)] {
    std::unique_lock lock(shared->mutex);
    while (true) {
      shared->asked.wait(lock, [&] { return shared->wanted || shared->loop == nullptr; });
      if (shared->loop == nullptr) return;
      shared->wanted = false;
      lock.unlock();
      const auto line = read_line();
      lock.lock();
      if (shared->loop != nullptr) shared->loop->post([handler, line] { handler(line); });
    }
  }).detach();
}

LineReader::~LineReader() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->loop = nullptr;
  shared_->asked.notify_one();
}

void LineReader::read_next() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->wanted = true;
  shared_->asked.notify_one();
}

}  // namespace dicehall::client
