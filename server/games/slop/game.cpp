#include "server/games/slop/game.hpp"

#include <algorithm>

#include "common/proofs/proof.hpp"
#include "server/games/checks.hpp"
#include "server/games/slop/options.hpp"
#include "server/games/slop/solver.hpp"
#include "server/games/slop/state_json.hpp"
#include "server/games/slop/statistics.hpp"
#include "server/games/slop/strategy.hpp"

namespace dicehall::slop {
namespace {

class Slop final : public Game {
 public:
  explicit Slop(Rules rules) : rules_(std::move(rules)), statistics_(new_statistics(rules_)) {}

  bool over() const override { return state_.phase == Phase::over; }

  std::vector<Seat> winners() const override {
    return state_.winner ? std::vector{*state_.winner} : std::vector<Seat>{};
  }

  std::vector<std::string_view> actions(Seat seat) const override {
    if (!awaits(seat)) return {};
    if (state_.phase == Phase::roll) return {"roll"};
    return {"toggle", "keep"};
  }

  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& json) override {
    if (!awaits(seat)) {
      throw Refusal(ErrorCode::not_your_turn,
                    fmt::format("it is not your turn; wait for seat {} to {}", state_.turn.index,
                                state_.phase == Phase::roll ? "roll" : "toggle or keep"));
    }
    require_allowed(action, actions(seat));
    action.take_no_argument();

    Events events;
    if (state_.phase == Phase::roll) {
      roll(rules_, state_, dice.roll(seat, rules_.dice), events);
    } else {
      decide(rules_, state_, action.name == "toggle" ? Decision::toggle : Decision::keep, events);
    }
    for (const Event& event : events) {
      statistics_.observe(event);
      write_event(json, event);
    }
  }

  std::optional<Action> choose(Seat seat, std::string_view name,
                               const Policy* policy) const override {
    if (!awaits(seat)) return {};
    const Strategy& strategy = *std::ranges::find(strategies, name, &Strategy::name);
    const auto* best = dynamic_cast<const BestDecisions*>(policy);
    if (strategy.needs_solution && best == nullptr && state_.phase == Phase::decide) return {};
    return action_by(strategy, best);
  }

  bool is_solvable() const override { return rules_.seats == 2; }

  Puzzle puzzle() const override {
    JsonWriter key;
    write_options(key);
    return Puzzle{key.take(),
                  [rules = rules_](const std::atomic<bool>& cancelled) {
                    return std::make_shared<const Solved>(rules, cancelled);
                  },
                  rules_.board.paths() == Board::standard().paths()};
  }

  bool awaits(Seat seat) const override { return !over() && seat == state_.turn; }

  std::int64_t clock_period() const override {
    return 2L * state_.turns_played - (state_.phase == Phase::decide ? 1 : 0);
  }

  Action time_out(Seat seat, Dice& dice, JsonWriter& events) override {
    Action action = action_by(strategies.front());
    act(seat, action, dice, events);
    return action;
  }

  void write_options(JsonWriter& json) const override { slop::write_options(json, rules_); }
  void write_statistics(JsonWriter& json) const override { statistics_.write(json); }

  void write_state(JsonWriter& json) const override {
    slop::write_state(json, state_, rules_.seats);
  }

  void save(JsonWriter& json) const override {
    write_state(json.begin_object().key("state"));
    json.field("turns_played", state_.turns_played).field("statistics", statistics_).end_object();
  }

  void restore(const JsonValue& saved) override {
    state_ = read_state(saved["state"]);
    state_.turns_played = saved["turns_played"].integer<int>();
    statistics_.restore(saved["statistics"]);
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
  Action action_by(const Strategy& strategy, const BestDecisions* best = nullptr) const {
    if (state_.phase == Phase::roll) return {"roll"};
    return {strategy.decide({rules_, state_, best}) == Decision::toggle ? "toggle" : "keep"};
  }

  Rules rules_;
  State state_;
  Statistics<Event> statistics_;
};

std::unique_ptr<Game> create(const JsonValue& options, std::size_t seats) {
  return std::make_unique<Slop>(read_options(options, seats));
}

void fit_practice(Practice& practice, std::size_t seats) {
  if (practice.scripts.size() > seats) {
    throw Refusal(ErrorCode::bad_request, "`practice.dice` has more lists than there are seats");
  }
  for (const auto& script : practice.scripts) {
    for (const int die : script) {
      if (die >= 1 && die <= die_faces) continue;
      throw Refusal(ErrorCode::bad_request,
                    fmt::format("`practice.dice` holds {}, but a die shows 1 to 6", die));
    }
  }
}

}  // namespace

GameType game_type() {
  GameType type{.name = "slop",
                .min_seats = 2,
                .default_seats = 2,
                .drop_in = false,
                .sample_actions = {{"roll"}, {"toggle"}, {"keep"}},
                .create = create,
                .fit_practice = fit_practice};
  for (const Strategy& strategy : strategies) {
    type.strategies.push_back(strategy.name);
    if (strategy.needs_solution) type.solved_strategies.push_back(strategy.name);
  }
  return type;
}

}  // namespace dicehall::slop
