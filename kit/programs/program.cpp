#include "kit/programs/program.hpp"

#include <fmt/format.h>

#include "common/text/text.hpp"

namespace dicehall {
namespace {

constexpr std::size_t max_answer_bytes = 64 << 10;
constexpr std::size_t max_shown_characters = 200;
constexpr std::string_view blanks = " \t\r\n";

std::string shown(std::string_view answer) {
  return "`" +
         printable(answer.substr(0, answer.find_last_not_of(blanks) + 1), max_shown_characters) +
         "`";
}

bool has_a_line(const std::string& output) {
  return output.find('\n', output.find_first_not_of(blanks)) != std::string::npos;
}

double in_seconds(std::chrono::duration<double> time) {
  return time.count();
}

}  // namespace

ChildProcess::Deadline Program::send(const std::string& line) {
  if (is_given_up()) throw fault(last_fault_.value(), "gives no answer, and is not started again");
  if (!child_) {
    child_.emplace(command_);
    ++vain_starts_;
    is_starting_ = true;
  }
  const auto start = is_starting_ ? times_.start : std::chrono::milliseconds();
  const bool is_endless = times_.answer.count() == 0 || (is_starting_ && start.count() == 0);
  const auto deadline = is_endless ? ChildProcess::Deadline::max()
                                   : std::chrono::steady_clock::now() + times_.answer + start;
  if (!child_->write(line + '\n', deadline))
    stop_for(ProgramFault::Kind::silent, "does not read its input");
  return deadline;
}

void Program::tell(const std::string& line) try {
  // A new process would only hear the end of what it has never seen.
  if (child_ || !last_fault_) send(line);
} catch (const ProgramFault&) {
  // It has been stopped, and starts anew with the next question.
}

void Program::await_reading(std::string line) {
  using enum ProgramFault::Kind;
  const auto deadline = send(question_ = std::move(line));
  for (answer_.clear(); child_->has_unread_input() && answer_.size() <= max_answer_bytes;) {
    const auto now = std::chrono::steady_clock::now();
    if (now >= deadline) stop_for_silence();
    if (child_->read(answer_, now + std::chrono::milliseconds(10)) == ChildProcess::Heard::end)
      stop_for(exited, child_->end() + " before it answered");
  }
  refuse_unasked_output();
}

void Program::refuse_unasked_output() {
  if (answer_.find_first_not_of(blanks) == std::string::npos) return;
  stop_for(ProgramFault::Kind::unreadable,
           fmt::format("wrote {} unasked. Only a line whose `type` is `decide` is answered, and "
                       "anything else belongs on standard error",
                       shown(answer_)));
}

Action Program::ask(std::string line) {
  using enum ProgramFault::Kind;
  answer_.clear();
  if (child_ && !is_starting_) child_->read(answer_, {});
  question_ = std::move(line);
  refuse_unasked_output();
  read_answer(send(question_));
  try {
    // So that any of the `moves` can be given back as it came.
    Action action = Action::read(JsonValue::parse(answer_), {"points"});
    is_starting_ = false;
    vain_starts_ = 0;
    has_answered_ = true;
    return action;
  } catch (const JsonError& error) {
    stop_for(unreadable,
             fmt::format("answered {}, which is unreadable: {}. An answer is one line, such as "
                         R"({{"action":"keep"}}, for each line whose `type` is `decide`. )"
                         "Anything else belongs on standard error",
                         shown(answer_), printable(error.what())));
  }
}

/// Takes all that has come, so that a second line that came with it makes the answer unreadable.
void Program::read_answer(ChildProcess::Deadline deadline) {
  using enum ProgramFault::Kind;
  while (!has_a_line(answer_)) {
    if (answer_.size() > max_answer_bytes)
      stop_for(unreadable, fmt::format("wrote a line of over {} KiB", max_answer_bytes >> 10U));
    const ChildProcess::Heard heard = child_->read(answer_, deadline);
    if (heard == ChildProcess::Heard::end) stop_for(exited, child_->end() + " before it answered");
    if (heard == ChildProcess::Heard::nothing) stop_for_silence();
  }
}

/// What it has held back comes out when it exits.
void Program::stop_for_silence() {
  const bool has_read = !child_->has_unread_input();
  child_->end();
  child_->read(answer_, {});
  if (!has_answered_) vain_starts_ = max_vain_starts;
  const char* cause = answer_.find_first_not_of(blanks) != std::string::npos && has_read
                          ? "Does it end each answer with a newline, and flush it, as with "
                            "print(..., flush=True)?"
                      : is_starting_ ? "If it is slow to start, raise --start-seconds"
                                     : "If it needs longer, raise --answer-seconds";
  stop_for(ProgramFault::Kind::silent,
           fmt::format("did not {} within {:g} s. {}", has_read ? "answer" : "read its input",
                       in_seconds(times_.answer) + (is_starting_ ? in_seconds(times_.start) : 0),
                       cause));
}

ProgramFault Program::illegal(std::string_view refusal) const {
  return fault(ProgramFault::Kind::illegal, fmt::format("answered {}, which is illegal: {}",
                                                        shown(answer_), printable(refusal)));
}

ProgramFault Program::fault(ProgramFault::Kind kind, const std::string& what) const {
  return {kind, fmt::format("it {}{}\nIt was sent: {}", what, what.ends_with('?') ? "" : ".",
                            printable(question_, SIZE_MAX))};
}

void Program::stop_for(ProgramFault::Kind kind, const std::string& what) {
  child_.reset();
  last_fault_ = kind;
  throw fault(kind, what);
}

}  // namespace dicehall
