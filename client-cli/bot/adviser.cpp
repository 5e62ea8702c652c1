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
  Written<JsonValue> options;
  Written<JsonValue> state;
  message::Turn turn;
  std::optional<std::vector<int>> cup;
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
  const auto write_state = [&](JsonWriter& json) { json.value(asked.state); };
  Action action =
      program.decide({asked.game.name, asked.options.dump(), asked.turn, write_state, asked.cup});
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
Adviser::Adviser(Loop& loop, const std::string& command, std::chrono::milliseconds answer_time)
    : program_(std::make_shared<Program>(command, answer_time)),
      worker_(loop, std::chrono::milliseconds(500)) {}

void Adviser::ask(const TableView& view, std::function<void(const Advice&)> advised) {
  Consultation asked{view.description, view.options, view.state, *view.my_turn()};
  if (view.cup) asked.cup.emplace(view.cup->begin(), view.cup->end());
  worker_.run([program = program_, asked, advised = std::move(advised)] {
    return [advised, advice = consult(*program, asked)] { advised(advice); };
  });
}

}  // namespace dicehall::client
