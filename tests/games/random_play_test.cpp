// Every game in the registry must pass this.

#include <random>

#include "server/dice/practice_dice.hpp"
#include "tests/support/test_game.hpp"

namespace dicehall {
namespace {

/// Beyond the defaults, which every game is played with.
std::vector<std::string> option_sets(std::string_view game) {
  if (game == "slop") {
    return {"{}", "{'dice':10}", "{'finish':'exact','shield':false}", "{'dice':2,'toggle':false}",
            "{'board':{'snakes':[[100,3],[50,20],[20,2]],'ladders':[[1,50],[19,99],[2,98]]}}"};
  }
  if (game == "chuck") return {"{}", "{'rounds':6}", "{'top_up':false}"};
  return {"{}"};
}

class RandomPlay {
 public:
  RandomPlay(const GameType& type, const std::string& options, unsigned seed)
      : type_(type),
        random_(seed),
        seats_(type.min_seats + random_() % (max_seats - type.min_seats + 1)),
        game_(type.create(json(options), seats_)),
        dice_(Practice{.seed = seed}) {
    for (const Seat seat : first_seats(type.drop_in ? seats_ : 0)) {
      game_->sit(seat, std::to_string(seat.index));
    }
  }

  void run() {
    for (int step = 0; step < 150 && !game_->over() && !testing::Test::HasFailure(); ++step) {
      const Seat seat{random_() % seats_};
      try_every_action(seat);
      move_on();
      game_->check_invariants();
      EXPECT_EQ(saved(*copy()), saved(*game_));
    }
    for (const Seat seat : first_seats(seats_)) try_every_action(seat);
  }

 private:
  static std::string saved(const Game& game) {
    return written([&](JsonWriter& out) { game.save(out); });
  }

  static bool is_listed(const Game& game, Seat seat, const Action& action) {
    return std::ranges::count(game.actions(seat), action.name) != 0;
  }

  std::unique_ptr<Game> copy() const {
    const auto options = written([&](JsonWriter& out) { game_->write_options(out); });
    auto twin = type_.create(JsonValue::parse(options), seats_);
    twin->restore(JsonValue::parse(saved(*game_)));
    return twin;
  }

  void try_every_action(Seat seat) {
    std::vector<Action> actions = type_.sample_actions;
    actions.push_back({"no such action"});
    std::ranges::shuffle(actions, random_);
    actions.resize(std::min<std::size_t>(actions.size(), 5));
    for (const Action& action : actions) {
      if (is_listed(*game_, seat, action)) {
        expect_accepted(seat, action);
        Action misspelt = action;
        misspelt.arguments["colour"] = 1;
        expect_refused(seat, misspelt);
      } else {
        expect_refused(seat, action);
      }
    }
  }

  void expect_accepted(Seat seat, const Action& action) const {
    const auto twin = copy();
    PracticeDice dice = dice_;
    JsonWriter events;
    EXPECT_EQ(failure_of([&] { twin->act(seat, action, dice, events); }), "nothing thrown");
    twin->check_invariants();
  }

  void expect_refused(Seat seat, const Action& action) {
    const auto everything = [&] {
      return saved(*game_) + written([&](JsonWriter& out) { dice_.save(out); });
    };
    const std::string before = everything();
    JsonWriter events;
    EXPECT_THROW(game_->act(seat, action, dice_, events), Refusal) << action.name;
    EXPECT_EQ(everything(), before);
    EXPECT_EQ(events.take(), "");
  }

  /// By a player, a house bot or the clock.
  void move_on() {
    std::vector<std::pair<Seat, Action>> moves;
    for (const Seat seat : first_seats(seats_)) {
      for (const Action& action : type_.sample_actions) {
        if (is_listed(*game_, seat, action)) moves.emplace_back(seat, action);
      }
    }
    ASSERT_THAT(moves, Not(IsEmpty())) << "the game is stuck";
    const auto& [seat, action] = moves[random_() % moves.size()];
    const auto chosen =
        game_->choose(seat, type_.strategies[random_() % type_.strategies.size()], nullptr);
    JsonWriter events;
    if (game_->awaits(seat) && random_() % 4 == 0) {
      game_->time_out(seat, dice_, events);
    } else {
      game_->act(seat, chosen && random_() % 2 == 0 ? *chosen : action, dice_, events);
    }
  }

  const GameType& type_;
  std::mt19937 random_;
  std::size_t seats_;
  std::unique_ptr<Game> game_;
  PracticeDice dice_;
};

TEST(RandomPlay, ListedActionsAreAcceptedAndAllOthersChangeNothing) {
  const auto seeds = number_from_environment("DICEHALL_RANDOM_GAMES", 3);
  for (const GameType& type : game_types()) {
    for (const std::string& options : option_sets(type.name)) {
      for (unsigned seed = 1; seed <= seeds; ++seed) {
        SCOPED_TRACE(std::string(type.name) + " " + options + " seed " + std::to_string(seed));
        RandomPlay(type, options, seed).run();
      }
    }
  }
}

}  // namespace
}  // namespace dicehall
