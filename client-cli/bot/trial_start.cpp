#include "client-cli/bot/trial_start.hpp"

#include <iostream>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "common/json/json_schema.hpp"
#include "kit/programs/lines.hpp"
#include "protocol/requests.hpp"
#include "server/games/built_in_catalog.hpp"

namespace dicehall::client {
namespace {

/// Nobody has said that it plays SLOP, so it is asked for an opening move before any is rated.
void try_on_slop(Program& program) try {
  const GameDescription& slop = *built_in_catalog().find(default_game);
  JsonWriter options;
  write_with_defaults(options, JsonValue::parse("{}"), slop.options.value());
  Sight sight{
      slop, "trial", options.take(),
      R"({"phase":"decide","turn":0,"positions":[1,0],"reversed":false,"winner":null})",
      R"([{"type":"rolled","seat":0,"dice":[1]},{"type":"moved","seat":0,"from":0,"to":1}])"};
  const message::Turn turn{.actions = {"toggle", "keep"}};
  if (!turn.allows(program.ask(decide_line(sight, turn)).name))
    throw program.illegal("the actions now are: toggle, keep");
  sight.events = "[]";
  program.tell(end_line(sight, {.reason = Ending::cancelled}));
  program.await_reading();
  std::cerr << "Queueing for SLOP. For another game, give --game.\n";
} catch (const ProgramFault& fault) {
  throw BadInput(fmt::format(
      "--program: {}\nWithout --game the bot queues for SLOP, so the program was tried on that. If "
      "it is for another game, name that with --game",
      fault.what()));
}

}  // namespace

void start_on_trial(Program& program, const BotPlan& plan) try {
  program.await_reading();
  if (plan.queues() && plan.game.empty()) try_on_slop(program);
} catch (const ProgramFault& fault) {
  throw BadInput(fmt::format("--program cannot start, so the bot plays no game: {}", fault.what()));
}

}  // namespace dicehall::client
