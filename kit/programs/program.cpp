#include "kit/programs/program.hpp"

#include <iostream>
#include <utility>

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

Program::~Program() {
  if (!child_) return;
  // Half a line would only make it fail.
  if (has_opening_brace_) child_->kill();
  const std::string end = child_->end(std::max(times_.answer, ProgramTimes().answer));
  if (!has_opening_brace_ && end != "exited with status 0")
    std::cerr << "After its last line, the program " + end + ".\n";
}

ChildProcess::Deadline Program::begin_waiting() {
  if (is_given_up()) throw fault(last_fault_.value(), "gives no answer, and is not started again");
  if (!child_) {
    child_.emplace(command_);
    ++vain_starts_;
    told_.clear();
    is_starting_ = true;
    has_opening_brace_ = is_known_to_keep_quiet_ = false;
  }
  const auto start = is_starting_ ? times_.start : std::chrono::milliseconds();
  const bool is_endless = times_.answer.count() == 0 || (is_starting_ && start.count() == 0);
  return is_endless ? ChildProcess::Deadline::max()
                    : std::chrono::steady_clock::now() + times_.answer + start;
}

void Program::send(std::string line, ChildProcess::Deadline deadline) {
  line += '\n';
  if (std::exchange(has_opening_brace_, false)) line.erase(0, 1);
  if (!child_->write(line, deadline))
    stop_for(ProgramFault::Kind::silent, "does not read its input");
}

void Program::tell(std::string line) try {
  // A new process would only hear the end of what it has never seen.
  if (!child_ && last_fault_) return;
  question_.clear();
  const auto deadline = begin_waiting();
  send(told_ = std::move(line), deadline);
} catch (const ProgramFault&) {
  return;  // It has been stopped, and starts anew with the next question.
}

/// Every line begins with a brace. One that takes that in, and it alone, is done with all before
/// it.
void Program::await_reading() {
  const auto deadline = begin_waiting();
  const auto until_read = [&] {
    for (bool is_read = false; !is_read;) {
      is_read = !child_->has_unread_input();
      const auto now = std::chrono::steady_clock::now();
      if (!is_read && now >= deadline) stop_for_silence();
      if (child_->read(answer_, now + std::chrono::milliseconds(is_read ? 0 : 1)) ==
          ChildProcess::Heard::end)
        stop_for(ProgramFault::Kind::exited, child_->end() + " before it answered");
      refuse_unasked_output();
      answer_.clear();
    }
  };
  answer_.clear();
  until_read();
  if (!std::exchange(has_opening_brace_, true)) child_->write("{", deadline);
  until_read();
  is_known_to_keep_quiet_ = !told_.empty();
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
  // An answer to an `end` could pass for the next, and then every answer would be one behind.
  if (child_ && !told_.empty() && !is_known_to_keep_quiet_) await_reading();
  answer_.clear();
  if (child_) child_->read(answer_, {});
  refuse_unasked_output();
  question_ = std::move(line);
  const auto deadline = begin_waiting();
  send(question_, deadline);
  read_answer(deadline);
  try {
    // So that any of the `moves` can be given back as it came.
    Action action = Action::read(JsonValue::parse(answer_), {"points"});
    told_.clear();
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
  std::string text = fmt::format("it {}{}", what, what.ends_with('?') ? "" : ".");
  for (const std::string& line : {told_, question_}) {
    if (!line.empty()) text += "\nIt was sent: " + printable(line, SIZE_MAX);
  }
  return {kind, text};
}

void Program::stop_for(ProgramFault::Kind kind, const std::string& what) {
  child_.reset();
  last_fault_ = kind;
  throw fault(kind, what);
}

}  // namespace dicehall
