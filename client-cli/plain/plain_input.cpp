#include "client-cli/plain/plain_input.hpp"

#include <cerrno>
#include <utility>

#include <boost/algorithm/string/trim.hpp>
#include <unistd.h>

#include "client-cli/plain/print.hpp"
#include "common/text/text.hpp"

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

PlainInput::PlainInput(Loop& loop, Handlers handlers)
    : handlers_(std::move(handlers)),
      reader_(loop, /*patience=*/{}),
      is_keyboard_(isatty(STDIN_FILENO) != 0) {}

/// Asio would make standard input non-blocking, and with it the terminal that the shell shares. So
/// a thread blocks on it instead.
void PlainInput::read_next() {
  if (ended_ || std::exchange(reading_, true)) return;
  reader_.run([this] { return [this, line = read_line()] { take(line); }; });
}

void PlainInput::ask(Question question) {
  print_line(question.warning);
  if (!is_keyboard_) {
    question.yes();
    return;
  }
  print(question.text + " (y/n)\n");
  question_ = std::move(question);
  read_next();
}

void PlainInput::take(const std::optional<std::string>& line) {
  reading_ = false;
  ended_ = !line;
  if (question_) {
    const std::string answer = ascii_lowercase(boost::trim_copy(line.value_or("")));
    const Question asked = *std::exchange(question_, {});
    answer == "y" || answer == "yes" ? asked.yes() : asked.no();
  } else if (line && is_keyboard_ && is_second_enter(*line)) {
    print("That second Enter came too soon to count.\n");
  } else if (line) {
    lines_.push_back(*line);
  }
  handlers_.taken();
}

/// Whether this bare Enter follows another before its result can have been read.
bool PlainInput::is_second_enter(const std::string& line) {
  constexpr std::chrono::milliseconds double_tap{400};
  const auto now = std::chrono::steady_clock::now();
  if (line.empty() && last_enter_ && (handlers_.is_busy() || now - *last_enter_ < double_tap))
    return true;
  last_enter_ = line.empty() ? std::optional(now) : std::nullopt;
  return false;
}

}  // namespace dicehall::client
