#include <fmt/format.h>

#include "kit/proofs/proof.hpp"
#include "server/games/slop/options.hpp"
#include "server/games/slop/solver.hpp"
#include "server/games/slop/state_json.hpp"
#include "server/games/slop/statistic.hpp"
#include "server/games/slop/strategy.hpp"
#include "server/games/slop/totals.hpp"

namespace dicehall::slop {
namespace {

std::vector<Seat> winners_in(const State& state) {
  return state.winner ? std::vector{*state.winner} : std::vector<Seat>{};
}

class Slop final : public Game {
 public:
  explicit Slop(const GameSetup& setup)
      : Game(setup), description_(setup.type), rules_(read_options(setup)) {
    statistics_ = new_statistics(rules_);
  }

  bool over() const override { return state_.phase == Phase::over; }

  std::vector<Seat> winners() const override { return winners_in(state_); }

  std::vector<std::string_view> actions(Seat seat) const override {
    if (!awaits(seat)) return {};
    if (state_.phase == Phase::roll) return {"roll"};
    return {"toggle", "keep"};
  }

  std::optional<Action> choose(Seat /*seat*/, std::string_view strategy,
                               const Policy* policy) const override {
    if (state_.phase == Phase::roll) return Action{"roll"};
    const auto* best = dynamic_cast<const BestDecisions*>(policy);
    if (best == nullptr && description_.strategy(strategy)->solved) return {};
    const Decision decision = Registered<Strategy>::at(strategy)({rules_, state_, best});
    return Action{decision == Decision::toggle ? "toggle" : "keep"};
  }

  std::optional<PlayedOut> play_out(std::span<const std::string_view> names,
                                    const Solution* solution, Dice& dice) const override {
    const auto& solved = dynamic_cast<const Solved&>(*solution);
    const std::array strategies{Registered<Strategy>::at(names[0]),
                                Registered<Strategy>::at(names[1])};
    State state;
    const Situation situation{rules_, state, &solved.best_decisions()};
    PlayedOut played;
    for (Events events; state.phase != Phase::over; events.clear()) {
      const std::size_t seat = state.turn.index;
      if (state.phase == Phase::roll) {
        roll(rules_, state, dice.roll(state.turn, rules_.dice), events);
      } else {
        const double before = solved.chances(state).at(seat);
        decide(rules_, state, strategies.at(seat)(situation), events);
        played.given_away.at(seat).add(before, solved.chances(state).at(seat));
      }
    }
    played.winners = winners_in(state);
    return played;
  }

  bool is_solvable() const override { return rules_.seats == 2; }

  Puzzle puzzle() const override {
    return Puzzle{"slop " + options(),
                  [rules = rules_](const std::atomic<bool>& cancelled) {
                    return std::make_shared<const Solved>(rules, cancelled);
                  },
                  rules_.board.paths() == Board::standard().paths()};
  }

  bool awaits(Seat seat) const override { return !over() && seat == state_.turn; }

  bool write_preview(JsonWriter& json) const override {
    if (state_.phase != Phase::decide) return false;
    const Seat next = rules_.after(state_.turn);
    json.field("seat", next).key("rolls").begin_array();
    for (int total = rules_.dice; total <= die_faces * rules_.dice; ++total) {
      const int from = state_.position(next).number;
      const bool overshoots = rules_.finish == Finish::exact && from + total > last_square.number;
      json.begin_object().field("total", total);
      json.field("square", overshoots ? from : std::min(from + total, last_square.number));
      const State kept = after_next_roll(rules_, state_, Decision::keep, total);
      const State toggled = after_next_roll(rules_, state_, Decision::toggle, total);
      json.field("if_kept", kept.position(next).number);
      json.field("if_toggled", toggled.position(next).number);
      json.field("own_if_kept", kept.position(state_.turn).number);
      json.field("own_if_toggled", toggled.position(state_.turn).number);
      json.end_object();
    }
    json.end_array();
    return true;
  }

  void write_state(JsonWriter& json) const override {
    slop::write_state(json, state_, rules_.seats);
  }

  void check_invariants() const override {
    for (const Seat seat : first_seats(rules_.seats)) {
      const Square square = state_.position(seat);
      invariant(square >= Square{0} && square <= last_square, "every token is on 0 to 100");
      invariant((square == last_square) == (state_.winner == seat), "the winner alone is on 100");
    }
    invariant(state_.turn.index < rules_.seats, "the turn is a seat's");
    invariant(state_.phase <= Phase::over, "the phase is known");
    invariant(!state_.winner || over(), "a win ends the game");
    invariant(!over() || state_.winner || state_.turns_played == max_turns,
              "only a win or the turn limit ends the game");
    invariant(rules_.toggle || (!state_.reversed && state_.phase != Phase::decide),
              "paths are reversed only where toggling is allowed");
  }

 private:
  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& json) override {
    Events events;
    if (state_.phase == Phase::roll) {
      roll(rules_, state_, dice.roll(seat, rules_.dice), events);
    } else {
      decide(rules_, state_, action.name == "toggle" ? Decision::toggle : Decision::keep, events);
    }
    observe(events, statistics_);
    for (const Event& event : events) write_event(json, event);
  }

  Refusal refusal_of(Seat seat, const Action& action) const override {
    if (awaits(seat)) return Game::refusal_of(seat, action);
    return {ErrorCode::not_your_turn,
            fmt::format("it is not your turn; wait for seat {} to {}", state_.turn.index,
                        state_.phase == Phase::roll ? "roll" : "toggle or keep")};
  }

  void save_fields(JsonWriter& json) const override {
    json.field("turns_played", state_.turns_played);
  }

  void load(const JsonValue& saved) override {
    state_ = read_state(saved["state"]);
    state_.turns_played = saved["turns_played"].integer<int>();
  }

  const GameDescription& description_;
  Rules rules_;
  State state_;
};

const Registered<GameCode> code("slop", GameCode::of<Slop>());

}  // namespace
}  // namespace dicehall::slop
