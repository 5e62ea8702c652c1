#include "server/games/game.hpp"

namespace dicehall::pig {
namespace {

constexpr int max_turns = 10'000;

class Pig final : public Game {
 public:
  explicit Pig(const GameSetup& setup)
      : Game(setup), target_(setup.option("target").integer<int>()), scores_(setup.seats) {}

  bool over() const override { return has_won() || turns_played_ == max_turns; }

  std::vector<Seat> winners() const override {
    return has_won() ? std::vector{turn_} : std::vector<Seat>{};
  }

  std::vector<std::optional<int>> scores() const override {
    return {scores_.begin(), scores_.end()};
  }

  std::vector<std::string_view> actions(Seat seat) const override {
    if (over() || seat != turn_) return {};
    if (pot_ == 0) return {"roll"};
    return {"roll", "hold"};
  }

  std::optional<Action> choose(Seat seat, std::string_view strategy,
                               const Policy* /*policy*/) const override {
    const int enough = strategy == "hold25" ? 25 : 20;
    return Action{pot_ >= enough || scores_[seat.index] + pot_ >= target_ ? "hold" : "roll"};
  }

  void write_state(JsonWriter& json) const override {
    json.begin_object().field("turn", turn_).field("scores", scores_).field("pot", pot_);
    json.end_object();
  }

 private:
  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) override {
    if (action.name == "hold") {
      bank(events);
    } else {
      roll(dice.roll(seat, 1), events);
    }
  }

  void roll(const std::vector<int>& die, JsonWriter& events) {
    events.begin_message("rolled").field("seat", turn_).field("dice", die).end_object();
    statistics_.count(turn_, "rolled", std::to_string(die.front()));
    if (die.front() != 1) {
      pot_ += die.front();
      return;
    }
    events.begin_message("lost_pot").field("seat", turn_).field("points", pot_).end_object();
    statistics_.count(turn_, "turns", "lost");
    end_turn(events);
  }

  void bank(JsonWriter& events) {
    scores_[turn_.index] += pot_;
    events.begin_message("banked").field("seat", turn_).field("points", pot_);
    events.field("score", scores_[turn_.index]).end_object();
    statistics_.count(turn_, "turns", "banked");
    end_turn(events);
  }

  void end_turn(JsonWriter& events) {
    pot_ = 0;
    ++turns_played_;
    if (has_won()) {
      events.begin_message("won").field("seat", turn_).end_object();
    } else if (over()) {
      events.begin_message("drawn").field("turns", max_turns).end_object();
    } else {
      turn_ = {(turn_.index + 1) % scores_.size()};
    }
  }

  bool has_won() const { return scores_.at(turn_.index) >= target_; }

  void save_fields(JsonWriter& json) const override { json.field("turns_played", turns_played_); }

  void load(const JsonValue& saved) override {
    turn_ = Seat::read(saved["state"]["turn"]);
    scores_ = saved["state"]["scores"].integers();
    pot_ = saved["state"]["pot"].integer<int>();
    turns_played_ = saved["turns_played"].integer<int>();
  }

  int target_;
  std::vector<int> scores_;
  Seat turn_;
  int pot_ = 0;
  int turns_played_ = 0;
};

const Registered<GameCode> code("pig", GameCode::of<Pig>());

}  // namespace
}  // namespace dicehall::pig
