#include "client-cli/bot/trial_start.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "common/files/text_file.hpp"
#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

[[noreturn]] void refuse_program(const std::string& what, std::string_view output) {
  std::string text = fmt::format("--program: it {}, so the bot plays no game", what);
  for (const std::string& line : lines_of(output)) text += "\n  " + printable(line);
  throw BadInput(text);
}

}  // namespace

// There is no position to ask about yet. So it is given spaces, and has read some once more have
// gone in than a pipe holds. What it makes of them is of no account, and is not shown.
void require_program_to_start(const BotPlan& plan) {
  using Clock = std::chrono::steady_clock;
  constexpr int pages_in_a_pipe = 16;
  constexpr std::size_t max_output_bytes = 4096;
  const std::string page(::getpagesize(), ' ');
  const auto patience = std::max(plan.answer_time, Program::usual_answer_time);
  const auto deadline = Clock::now() + patience;

  ChildProcess trial("exec 2>&1\n" + plan.command);
  std::string output;
  bool has_ended = false;
  for (int pages = 0; pages <= pages_in_a_pipe;) {
    if (trial.write(page, Clock::now())) {
      ++pages;
      continue;
    }
    if (has_ended) refuse_program(trial.end() + " before it read anything", output);
    if (Clock::now() >= deadline) {
      refuse_program(fmt::format("has read nothing within {} s (see --answer-seconds)",
                                 std::chrono::duration<double>(patience).count()),
                     output);
    }
    has_ended = trial.read(output, Clock::now() + std::chrono::milliseconds(10)) ==
                ChildProcess::Heard::end;
    output.erase(0, output.size() - std::min(output.size(), max_output_bytes));
  }
}

}  // namespace dicehall::client
