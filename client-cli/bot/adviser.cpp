#include "client-cli/bot/adviser.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text/text.hpp"

namespace dicehall::client {
namespace {

/// A copy of what a question needs, since the view moves on meanwhile.
struct Consultation {
  GameDescription game;
  message::Turn turn;
  std::string line;
};

/// Only a game's own arguments pass, so none can stand in for a field of the `act`.
std::optional<std::string> objection_to(const Action& action, const Consultation& asked) {
  // A server closes the connection over a huge request, which would then be sent again for ever.
  constexpr std::size_t max_argument_bytes = 4096;
  const GameDescription::ActionKind* kind = asked.game.action(action.name);
  if (kind == nullptr || !asked.turn.allows(action.name))
    return fmt::format("the actions now are: {}", fmt::join(asked.turn.actions, ", "));
  for (const auto& [key, value] : action.arguments) {
    if (std::ranges::count(kind->arguments, key, &std::pair<std::string, JsonValue>::first) == 0)
      return fmt::format("`{}` has no argument {}", kind->action, in_quotes(key));
    if (value.dump().size() > max_argument_bytes) return fmt::format("`{}` is too long", key);
  }
  return {};
}

Adviser::Advice consult(Program& program, const Consultation& asked) try {
  Action action = program.ask(asked.line);
  if (const auto objection = objection_to(action, asked)) return {{}, program.illegal(*objection)};
  // Made now, since the program may have had other questions by the time of a refusal.
  return {std::move(action), program.illegal("the server refused it")};
} catch (const ProgramFault& fault) {
  return {{}, fault, program.is_given_up()};
} catch (const std::system_error& error) {
  return {{}, {ProgramFault::Kind::exited, error.what()}, true};
}

}  // namespace

/// A program that is still thinking at the end is not waited for. It ends with this process.
Adviser::Adviser(Loop& loop, std::shared_ptr<Program> program)
    : program_(std::move(program)), worker_(loop, std::chrono::milliseconds(500)) {}

void Adviser::tell(std::string line, std::function<void()> told) {
  worker_.run([program = program_, line = std::move(line), told = std::move(told)] {
    program->tell(line);
    return told;
  });
}

void Adviser::ask(const TableView& view, const Sight& sight,
                  std::function<void(const Advice&)> advised) {
  std::optional<std::vector<int>> cup;
  if (view.cup) cup.emplace(view.cup->begin(), view.cup->end());
  const Consultation asked{view.description, *view.my_turn(),
                           decide_line(sight, *view.my_turn(), cup)};
  worker_.run([program = program_, asked, advised = std::move(advised)] {
    return [advised, advice = consult(*program, asked)] { advised(advice); };
  });
}

}  // namespace dicehall::client
