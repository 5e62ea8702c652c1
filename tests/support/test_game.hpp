#pragma once

#include "server/shelf/shelf.hpp"
#include "tests/support/support.hpp"

namespace dicehall {

/// A game whose next dice the test chooses.
class TestGame : public Dice {
 public:
  TestGame(std::string_view name, const JsonValue& options, std::size_t seats)
      : TestGame(built_in_game(name), options, seats) {}
  TestGame(const GameType& type, const JsonValue& options, std::size_t seats)
      : game(type.create(options, seats)) {}

  std::vector<int> fall(Seat /*thrower*/, std::size_t count, int /*sides*/) override {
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

  /// The points of each of the seat's moves of that action, by the text of its one argument.
  std::map<std::string, std::optional<int>> moves(std::size_t seat, std::string_view action) const {
    std::map<std::string, std::optional<int>> all;
    for (const auto& move : game->turn_of(Seat{seat}).moves_of(action))
      all[move.action.arguments.begin()->second.dump()] = move.points;
    return all;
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
