#include "server/games/chuck/game.hpp"

#include <algorithm>

#include "common/proofs/proof.hpp"
#include "server/games/checks.hpp"
#include "server/games/chuck/state_json.hpp"
#include "server/games/chuck/statistics.hpp"

namespace dicehall::chuck {
namespace {

Bet read_bet(const Action& action) {
  const Action::Argument& given = action.only_argument("bet");
  std::vector<std::string_view> names;
  for (const Bet bet : all_bets) {
    if (given == Action::Argument(static_cast<std::int64_t>(bet)) ||
        given == Action::Argument(std::string(name_of(bet)))) {
      return bet;
    }
    names.push_back(name_of(bet));
  }
  throw Refusal(
      ErrorCode::bad_request,
      fmt::format("`bet` must be a number from 1 to 9 or one of: {}", fmt::join(names, ", ")));
}

Credits read_amount(const Action& action) {
  if (const auto* amount = std::get_if<Credits>(&action.only_argument("amount"))) return *amount;
  throw Refusal(ErrorCode::bad_request, "`amount` must be a whole number");
}

class ChuckALuck final : public Game {
 public:
  ChuckALuck(const Rules& rules, std::size_t seats)
      : rules_(rules), statistics_(new_statistics(seats)) {
    state_.seats.resize(seats);
  }

  bool over() const override { return !state_.winners.empty(); }

  std::vector<Seat> winners() const override { return state_.winners; }

  std::vector<std::string_view> actions(Seat seat) const override {
    const auto& gambler = state_.seats.at(seat.index);
    if (over() || !gambler || gambler->ready) return {};
    std::vector<std::string_view> names{"bet", "cancel", "clear"};
    if (gambler->stake() <= gambler->credits) names.emplace_back("roll");
    if (rules_.top_up) names.insert(names.end(), {"add_credits", "reset"});
    return names;
  }

  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& json) override {
    const auto allowed = actions(seat);
    if (allowed.empty()) {
      throw Refusal(ErrorCode::not_your_turn, "your bets are locked; wait for the dice to fall");
    }
    // A roll that the seat cannot afford has a refusal of its own.
    if (action.name != "roll") require_allowed(action, allowed);

    Events events;
    if (action.name == "bet" || action.name == "cancel") {
      set_bet(state_, seat, read_bet(action), action.name == "bet", events);
    } else if (action.name == "add_credits") {
      add_credits(state_, seat, read_amount(action), events);
    } else {
      action.take_no_argument();
      if (action.name == "clear") clear_bets(state_, seat, events);
      if (action.name == "reset") reset(state_, seat, events);
      if (action.name == "roll") get_ready(state_, seat, events);
    }
    state_.at(seat).sitting_out = false;
    conclude(events, dice, json);
  }

  /// The house alternates the two bets with the lowest edge. It is never the first to be ready,
  /// so it starts no clock, and a table without people stands still.
  std::optional<Action> choose(Seat seat, std::string_view /*strategy*/,
                               const Policy* /*solution*/) const override {
    if (actions(seat).empty()) return {};
    const Gambler& bot = state_.at(seat);
    if (bot.credits == 0 && rules_.top_up) return Action{"reset"};
    if (bot.credits > 0 && bot.bets.empty()) {
      const bool small = (state_.rounds_played + seat.index) % 2 == 0;
      return Action{"bet", {{"bet", small ? "small" : "large"}}};
    }
    if (!state_.anyone_ready()) return {};
    return Action{bot.stake() <= bot.credits ? "roll" : "clear"};
  }

  bool awaits(Seat seat) const override {
    const auto& gambler = state_.seats.at(seat.index);
    return gambler && gambler->holds_up_the_roll() && state_.anyone_ready();
  }

  std::int64_t clock_period() const override {
    return 2 * state_.rounds_played + (state_.anyone_ready() ? 1 : 0);
  }

  Action time_out(Seat seat, Dice& dice, JsonWriter& json) override {
    Events events;
    sit_out(state_, seat, events);
    conclude(events, dice, json);
    return {"sit_out"};
  }

  void sit(Seat seat, const std::string& player) override { chuck::sit(state_, seat, player); }

  void stand(Seat seat, Dice& dice, JsonWriter& json) override {
    Events events;
    chuck::stand(rules_, state_, seat);
    statistics_.clear(seat);
    conclude(events, dice, json);
  }

  void write_options(JsonWriter& json) const override {
    json.begin_object().field("top_up", rules_.top_up);
    json.optional_field("rounds", rules_.rounds).end_object();
  }

  void write_guide_fields(JsonWriter& json) const override {
    json.key("bets").begin_array();
    for (const Bet bet : all_bets) {
      const Odds odds = odds_of(bet);
      json.begin_object().field("bet", name_of(bet)).field("number", static_cast<int>(bet));
      json.field("wins_when", wins_when(bet)).field("pays", odds.payouts);
      json.field("loss_in_216", odds.loss).end_object();
    }
    json.end_array();
  }

  void write_state(JsonWriter& json) const override { chuck::write_state(json, state_); }

  void write_statistics(JsonWriter& json) const override {
    statistics_.write(json, [this](Seat seat) { return !state_.seats.at(seat.index); });
  }

  void save(JsonWriter& json) const override {
    save_state(json.begin_object(), state_);
    json.field("statistics", statistics_).end_object();
  }

  void restore(const JsonValue& saved) override {
    state_ = restore_state(saved);
    statistics_.restore(saved["statistics"]);
  }

  void check_invariants() const override {
    for (const auto& gambler : state_.seats) {
      if (!gambler) continue;
      invariant(gambler->credits >= 0 && gambler->credits <= max_credits, "balances are in range");
      invariant(!gambler->ready || gambler->stake() <= gambler->credits, "locked bets are covered");
      invariant(!gambler->ready || !gambler->sitting_out, "a ready seat is in the round");
    }
    invariant(!state_.dice_are_due(), "dice that are due have fallen");
    invariant(state_.dice.has_value() == (state_.rounds_played > 0), "dice are blank until rolled");
    invariant(over() == (state_.rounds_played == rules_.rounds), "the last round ends the game");
  }

 private:
  void conclude(Events& events, Dice& dice, JsonWriter& json) {
    if (state_.dice_are_due()) play_round(rules_, state_, dice.roll(Seat{0}, dice_count), events);
    for (const Event& event : events) {
      statistics_.observe(event);
      write_event(json, event);
    }
  }

  Rules rules_;
  State state_;
  Statistics<Event> statistics_;
};

std::unique_ptr<Game> create(const JsonValue& options, std::size_t seats) {
  constexpr std::int64_t max_rounds = 10'000;
  options.allow_only({"top_up", "rounds"});
  Rules rules;
  if (const auto rounds = options.find("rounds")) rules.rounds = rounds->integer(1, max_rounds);
  rules.top_up = !rules.rounds;
  if (const auto top_up = options.find("top_up")) {
    rules.top_up = top_up->boolean();
    if (rules.top_up && rules.rounds) top_up->refuse("cannot be true at a table with `rounds`");
  }
  return std::make_unique<ChuckALuck>(rules, seats);
}

void fit_practice(Practice& practice, std::size_t /*seats*/) {
  if (practice.scripts.size() > 1) {
    throw Refusal(ErrorCode::bad_request, "`practice.dice` must be one list: the dice are shared");
  }
  for (auto& script : practice.scripts) {
    std::ranges::replace_if(
        script, [](int die) { return die < 1 || die > die_faces; }, 1);
  }
}

}  // namespace

GameType game_type() {
  GameType type{.name = "chuck",
                .min_seats = 1,
                .default_seats = max_seats,
                .drop_in = true,
                .strategies = {"simple"},
                .sample_actions = {{"roll"}, {"clear"}, {"reset"}},
                .create = create,
                .fit_practice = fit_practice};
  for (const Bet bet : all_bets) {
    type.sample_actions.push_back({"bet", {{"bet", std::string(name_of(bet))}}});
    type.sample_actions.push_back({"cancel", {{"bet", static_cast<std::int64_t>(bet)}}});
  }
  for (const Credits amount : {Credits{-5}, Credits{3}, max_credits}) {
    type.sample_actions.push_back({"add_credits", {{"amount", amount}}});
  }
  return type;
}

}  // namespace dicehall::chuck
