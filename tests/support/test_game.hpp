#pragma once

#include "server/games/registry.hpp"
#include "tests/support/support.hpp"

namespace dicehall {

/// A game whose next dice the test chooses.
class TestGame : public Dice {
 public:
  TestGame(std::string_view name, const JsonValue& options, std::size_t seats)
      : game(game_type(name).create(options, seats)) {}

  std::vector<int> roll(Seat /*thrower*/, std::size_t count) override {
    EXPECT_EQ(next_dice.size(), count);
    return next_dice;
  }

  /// Gives the events.
  JsonValue act(std::size_t seat, const Action& action, std::vector<int> dice = {}) {
    next_dice = std::move(dice);
    JsonWriter events;
    game->play(Seat{seat}, action, *this, events.begin_array());
    game->check_invariants();
    return JsonValue::parse(events.end_array().take());
  }

  JsonValue state() const {
    return JsonValue::parse(written([&](JsonWriter& out) { game->write_state(out); }));
  }

  JsonValue statistics() const {
    return JsonValue::parse(written([&](JsonWriter& out) { game->write_statistics(out); }));
  }

  std::unique_ptr<Game> game;
  std::vector<int> next_dice;
};

}  // namespace dicehall
