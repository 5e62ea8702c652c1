#pragma once

#include "server/games/game.hpp"
#include "tests/support/support.hpp"

namespace dicehall {

/// A game for one that never ends: roll three dice, then hold any that are not ones and roll the
/// rest. Under version 2 of its rules, ones may be held too.
class HoldingGame : public Game {
 public:
  static std::string description(const std::string& argument = "hold") {
    return with_quotes(R"({'game':'holding','title':'Holding','summary':'Hold.','rules':[],
      'version':2,'seats':{'min':1,'max':1,'default':1},'rated':false,'state':{},
      'strategies':[{'strategy':'none','description':'Holds nothing.'}],
      'actions':[{'action':'reroll','title':'Roll','arguments':{')" +
                       argument + R"(':
        {'type':'array','maxItems':2,'uniqueItems':true,'items':{'type':'integer'}}}}]})");
  }

  template <class Rules = HoldingGame>
  static GameType type() {
    return {GameDescription(JsonValue::parse(description())), GameCode::of<Rules>()};
  }

  explicit HoldingGame(const GameSetup& setup) : Game(setup), least_(setup.version < 2 ? 2 : 1) {}

  bool over() const override { return false; }
  std::vector<Seat> winners() const override { return {}; }
  std::vector<std::string_view> actions(Seat /*seat*/) const override { return {"reroll"}; }

  std::optional<std::vector<Choice>> choices(Seat, std::string_view,
                                             std::string_view) const override {
    std::vector<Choice> places;
    for (std::size_t i = 0; i < dice_.size(); ++i) {
      if (dice_[i] >= least_) places.emplace_back(i, std::to_string(dice_[i]));
    }
    return places;
  }

  std::optional<Action> choose(Seat, std::string_view, const Policy*) const override {
    return Action{"reroll"}.with("hold", std::vector<int>{});
  }

  void write_state(JsonWriter& json) const override {
    json.begin_object().field("dice", dice_).end_object();
  }

 protected:
  void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) override {
    const auto held = action["hold"].integers();
    const auto faces = dice.roll(seat, dice_.size() - held.size());
    events.begin_message("rolled").field("seat", seat).field("dice", faces).end_object();
    auto face = faces.begin();
    for (int i = 0; i < std::ssize(dice_); ++i) {
      if (std::ranges::count(held, i) == 0) dice_[i] = *face++;
    }
  }

  void load(const JsonValue& saved) override { dice_ = saved["state"]["dice"].integers(); }

 private:
  int least_;
  std::vector<int> dice_{1, 2, 3};
};

}  // namespace dicehall
