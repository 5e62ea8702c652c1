#include "server/games/game.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kit/proofs/proof.hpp"
#include "server/games/chuck/state_json.hpp"

namespace dicehall::chuck {
namespace {

Bet read_bet(const JsonValue& given) {
  std::vector<std::string_view> names;
  for (const Bet bet : all_bets) {
    if (given.is_text() ? given.text() == name_of(bet)
                        : given.dump() == std::to_string(static_cast<int>(bet))) {
      return bet;
    }
    names.push_back(name_of(bet));
  }
  throw Refusal(
      ErrorCode::bad_request,
      fmt::format("`bet` must be a number from 1 to 9 or one of: {}", fmt::join(names, ", ")));
}

Rules read_rules(const JsonValue& options, int version) {
  Rules rules{.version = version};
  if (const auto rounds = options.find("rounds")) rules.rounds = rounds->integer();
  rules.top_up = !rules.rounds;
  if (const auto top_up = options.find("top_up")) {
    rules.top_up = top_up->boolean();
    if (rules.top_up && rules.rounds) top_up->refuse("cannot be true at a table with `rounds`");
  }
  return rules;
}

class ChuckALuck final : public Game {
 public:
  explicit ChuckALuck(const GameSetup& setup)
      : Game(setup), rules_(read_rules(setup.given, setup.version)) {
    state_.seats.resize(setup.seats);
    // The default of one option depends on the other.
    JsonWriter json;
    json.begin_object().field("top_up", rules_.top_up).optional_field("rounds", rules_.rounds);
    options_ = json.end_object().take();
  }

  bool over() const override { return state_.rounds_played == rules_.rounds; }

  std::vector<Seat> winners() const override { return state_.winners; }

  std::vector<std::optional<int>> scores() const override {
    std::vector<std::optional<int>> credits;
    for (const auto& gambler : state_.seats) {
      credits.emplace_back();
      if (gambler) credits.back() = static_cast<int>(gambler->credits);
    }
    return credits;
  }

  std::vector<std::string_view> actions(Seat seat) const override {
    const auto& gambler = state_.seats.at(seat.index);
    if (over() || !gambler || gambler->ready) return {};
    std::vector<std::string_view> names{"bet", "cancel", "clear"};
    if (gambler->stake() <= gambler->credits) names.emplace_back("roll");
    if (rules_.top_up) names.insert(names.end(), {"add_credits", "reset"});
    return names;
  }

  /// `simple` alternates the two bets with the lowest edge. The house is never the first to be
  /// ready, so it starts no clock, and a table without people stands still.
  std::optional<Action> choose(Seat seat, std::string_view strategy,
                               const Policy* /*solution*/) const override {
    const Gambler& bot = state_.at(seat);
    if (bot.credits == 0 && rules_.top_up) return Action{"reset"};
    if (bot.credits > 0 && bot.bets.empty()) {
      if (strategy == "random") {
        const Bytes32 hash = sha256(fmt::format("{} {} {}", state_.rounds_played, seat.index,
                                                fmt::join(state_.dice.value_or(Roll{}), "")));
        return Action{"bet"}.with("bet", name_of(all_bets.at(hash[0] % all_bets.size())));
      }
      const bool small = (state_.rounds_played + seat.index) % 2 == 0;
      return Action{"bet"}.with("bet", small ? "small" : "large");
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

  void sit(Seat seat, const std::string& player) override {
    if (const auto kept = chuck::sit(rules_, state_, seat, player)) statistics_.put(seat, *kept);
  }

  void stand(Seat seat, Dice& dice, JsonWriter& json) override {
    Events events;
    chuck::stand(rules_, state_, seat, statistics_.take(seat));
    conclude(events, dice, json);
  }

  std::optional<std::string_view> missing_for_an_end() const override {
    return rules_.rounds ? std::nullopt : std::optional("rounds");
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

  void check_invariants() const override {
    for (const auto& gambler : state_.seats) {
      if (!gambler) continue;
      invariant(gambler->credits >= 0 && gambler->credits <= max_credits, "balances are in range");
      invariant(!gambler->ready || gambler->stake() <= gambler->credits, "locked bets are covered");
      invariant(!gambler->ready || !gambler->sitting_out, "a ready seat is in the round");
    }
    invariant(!state_.dice_are_due(), "dice that are due have fallen");
    invariant(state_.dice.has_value() == (state_.rounds_played > 0), "dice are blank until rolled");
    invariant(over() || state_.winners.empty(), "only the last round names winners");
  }

 private:
  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& json) override {
    Events events;
    if (action.name == "bet" || action.name == "cancel")
      set_bet(state_, seat, read_bet(action["bet"]), action.name == "bet", events);
    if (action.name == "add_credits") add_credits(state_, seat, action["amount"].integer(), events);
    if (action.name == "clear") clear_bets(state_, seat, events);
    if (action.name == "reset") reset(state_, seat, events);
    if (action.name == "roll") get_ready(state_, seat, events);
    state_.at(seat).sitting_out = false;
    conclude(events, dice, json);
  }

  Refusal refusal_of(Seat seat, const Action& action) const override {
    if (actions(seat).empty())
      return {ErrorCode::not_your_turn, "your bets are locked; wait for the dice to fall"};
    if (action.name != "roll") return Game::refusal_of(seat, action);
    const Gambler& gambler = state_.at(seat);
    const char* advice = gambler.credits > 0 ? "cancel some"
                         : rules_.top_up     ? "add credits, or reset"
                                             : "clear them, and play on without";
    return {ErrorCode::not_enough_credits,
            fmt::format("not enough credits: your bets cost {} and you have {}; {}",
                        gambler.stake(), gambler.credits, advice)};
  }

  void save_fields(JsonWriter& json) const override { save_players(json, state_); }
  void load(const JsonValue& saved) override { state_ = restore_state(saved); }

  void conclude(Events& events, Dice& dice, JsonWriter& json) {
    if (state_.dice_are_due()) play_round(rules_, state_, dice.roll(Seat{0}, dice_count), events);
    for (const Event& event : events) {
      if (const auto* settled = std::get_if<Settled>(&event)) count(*settled);
      write_event(json, event);
    }
  }

  void count(const Settled& settled) {
    const Credits gain = settled.paid - settled.staked;
    statistics_.count(settled.seat, "rounds", name_of(settled.result));
    statistics_.count(settled.seat, "credits", gain >= 0 ? "gained" : "lost", std::abs(gain));
  }

  Rules rules_;
  State state_;
};

void fit_practice(Practice& practice, std::size_t /*seats*/) {
  if (practice.scripts.size() > 1) {
    throw Refusal(ErrorCode::bad_request, "`practice.dice` must be one list: the dice are shared");
  }
  for (auto& script : practice.scripts) {
    std::ranges::replace_if(
        script, [](int die) { return die < 1 || die > die_faces; }, 1);
  }
}

const Registered<GameCode> code("chuck", {GameCode::of<ChuckALuck>().make, fit_practice});

}  // namespace
}  // namespace dicehall::chuck
