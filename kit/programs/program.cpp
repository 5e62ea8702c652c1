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

}  // namespace

std::optional<Action> forced_action(const GameDescription& game, const message::Turn& turn) {
  const auto* only = turn.actions.size() == 1 ? game.action(turn.actions.front()) : nullptr;
  if (only == nullptr) return {};
  if (only->arguments.empty()) return Action{only->action};
  const auto moves = turn.moves_of(only->action);
  return moves.size() == 1 ? std::optional(moves.front().action) : std::nullopt;
}

Action Program::decide(const Question& question) {
  using enum ProgramFault::Kind;
  JsonWriter json;
  json.begin_message("decide").field("game", question.game).key("options").raw(question.options);
  question.write_state(json.field("seat", question.turn.seat).key("state"));
  json.optional_field("cup", question.cup).field("actions", question.turn.actions);
  if (!question.turn.choices.empty()) json.field("choices", question.turn.choices);
  question_ = json.optional_field("moves", question.turn.moves).end_object().take() + '\n';

  if (is_given_up())
    throw fault(last_fault_, fmt::format("gave no answer in {} starts", max_vain_starts));
  if (!child_) {
    child_.emplace(command_);
    ++vain_starts_;
  }
  const auto deadline = answer_time_.count() == 0 ? ChildProcess::Deadline::max()
                                                  : std::chrono::steady_clock::now() + answer_time_;
  if (!child_->write(question_, deadline)) stop_for(silent, "does not read its input");
  read_answer(deadline);
  try {
    Action action = Action::read(JsonValue::parse(answer_), {});
    vain_starts_ = 0;
    has_answered_ = true;
    return action;
  } catch (const JsonError& error) {
    stop_for(unreadable,
             fmt::format("answered {}, which is unreadable: {}. An answer is one line, such as "
                         R"({{"action":"keep"}}, and anything else belongs on standard error)",
                         shown(answer_), printable(error.what())));
  }
}

/// Takes all that has come, so that a second line that came with it makes the answer unreadable.
/// One that comes later cannot be told from the next answer.
void Program::read_answer(ChildProcess::Deadline deadline) {
  using enum ProgramFault::Kind;
  answer_.clear();
  while (answer_.find('\n', answer_.find_first_not_of(blanks)) == std::string::npos) {
    if (answer_.size() > max_answer_bytes)
      stop_for(unreadable, fmt::format("wrote a line of over {} KiB", max_answer_bytes >> 10U));
    const ChildProcess::Heard heard = child_->read(answer_, deadline);
    if (heard == ChildProcess::Heard::end) stop_for(exited, child_->end() + " before it answered");
    if (heard == ChildProcess::Heard::nothing) {
      stop_for(silent, fmt::format("did not answer within {} s. Does it end each answer with a "
                                   "newline, and flush it, as with print(..., flush=True)?",
                                   std::chrono::duration<double>(answer_time_).count()));
    }
  }
}

ProgramFault Program::illegal(std::string_view refusal) const {
  return fault(ProgramFault::Kind::illegal, fmt::format("answered {}, which is illegal: {}",
                                                        shown(answer_), printable(refusal)));
}

ProgramFault Program::fault(ProgramFault::Kind kind, const std::string& what) const {
  return {kind, fmt::format("it {}{}\nIt was sent: {}", what, what.ends_with('?') ? "" : ".",
                            printable(question_.substr(0, question_.size() - 1), SIZE_MAX))};
}

void Program::stop_for(ProgramFault::Kind kind, const std::string& what) {
  child_.reset();
  last_fault_ = kind;
  throw fault(kind, what);
}

}  // namespace dicehall
