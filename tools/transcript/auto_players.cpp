#include "tools/transcript/auto_players.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/files/text_file.hpp"
#include "server/games/registry.hpp"
#include "server/games/slop/options.hpp"
#include "server/games/slop/state_json.hpp"
#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {

AutoPlayers::AutoPlayers(const GameSetup& setup, const std::vector<bool>& is_auto,
                         std::vector<std::string> strategies, const NamedPrograms& programs) try
    : game_(setup.type),
      rules_(read_options(setup)),
      options_(setup.type.create(setup.given, setup.seats)->options()),
      programs_(programs.make()),
      untold_(setup.seats) {
  programs.check_against(setup.type);
  const auto count = static_cast<std::size_t>(std::ranges::count(is_auto, true));
  if (count == 0 && !(strategies.empty() && programs_.empty()))
    throw BadInput("the file has no auto player to take a strategy; use --auto");
  if (strategies.empty() && programs_.size() > 1)
    throw BadInput("--strategies must say which program plays for whom");
  if (strategies.empty()) strategies = {programs_.empty() ? "simple" : programs_.begin()->first};
  if (strategies.size() == 1) strategies.resize(count, strategies.front());
  if (strategies.size() != count) {
    throw BadInput(
        fmt::format("--strategies names {}, but must name one, or one for each of the "
                    "file's {} auto players",
                    strategies.size(), count));
  }

  auto next = strategies.begin();
  for (const bool plays_itself : is_auto) strategies_.push_back(plays_itself ? *next++ : "");
  for (const std::string& name : strategies) {
    if (programs_.contains(name)) continue;
    require_strategy(setup.type, name, setup.seats, "--strategies");
    if (setup.type.strategy(name)->solved && !solved_) solved_.emplace(rules_);
  }
} catch (const Refusal& refusal) {
  throw BadInput(refusal.what());
}

Decision AutoPlayers::decide(const State& state) {
  const std::string& name = strategies_.at(state.turn.index);
  const auto program = programs_.find(name);
  if (program == programs_.end())
    return Registered<Strategy>::at(name)(
        {rules_, state, solved_ ? &solved_->best_decisions() : nullptr});
  try {
    return ask(program->second, state);
  } catch (const ProgramFault& fault) {
    throw std::runtime_error(fmt::format("{} loses as player {}, in turn {}: {}", name,
                                         state.turn.index + 1, state.turns_played, fault.what()));
  }
}

void AutoPlayers::observe(const Events& events, const State& after) {
  JsonWriter json;
  for (const Event& event : events) write_event(json, event);
  const std::string text = json.take();
  message::Outcome outcome;
  if (after.winner) outcome.winners = {*after.winner};
  for (const Seat seat : first_seats(rules_.seats)) {
    const auto program = programs_.find(strategies_[seat.index]);
    if (program == programs_.end()) continue;
    untold_[seat.index].add(text);
    if (after.phase == Phase::over) program->second.tell(end_line(sight_of(seat, after), outcome));
  }
}

Sight AutoPlayers::sight_of(Seat seat, const State& state) {
  JsonWriter json;
  write_state(json, state, rules_.seats);
  return {game_, "1", options_, json.take(), untold_[seat.index].take(), seat};
}

Decision AutoPlayers::ask(Program& program, const State& state) {
  const Action action =
      program.ask(decide_line(sight_of(state.turn, state), {.actions = {"toggle", "keep"}}));
  if (action == Action{"toggle"}) return Decision::toggle;
  if (action == Action{"keep"}) return Decision::keep;
  throw program.illegal("you may: toggle, keep, and neither has arguments");
}

}  // namespace dicehall::slop
