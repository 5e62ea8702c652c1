// Every game must pass this. It is played at a real table, with fair dice.

#include "tools/game_check/random_play.hpp"

#include "server/games/built_in_catalog.hpp"
#include "server/games/registry.hpp"
#include "server/shelf/shelf.hpp"
#include "tests/support/holding_game.hpp"

namespace dicehall {
namespace {

void play_at_random(const GameType& type) {
  for (unsigned seed = 1;
       seed <= number_from_environment("DICEHALL_RANDOM_GAMES", type.script ? 3 : 12); ++seed) {
    RandomPlay game(type, seed);
    while (!game.table().over() && game.table().seq() < 150) game.move_with_care();
  }
}

TEST(RandomPlay, EveryGameKeepsToWhatATableCanCarry) {
  for (const GameType* type : Shelf::built_in()->types())
    EXPECT_EQ(failure_of([&] { play_at_random(*type); }), "nothing thrown") << type->name;
}

TEST(RandomPlay, EveryGameStartsWithTheDefaultsThatItDescribes) {
  for (const GameType& type : compiled_games()) {
    const JsonValue options = JsonValue::parse(type.create(json("{}"), type.min_seats)->options());
    for (const auto& [name, schema] : type.options_schema["properties"].members())
      EXPECT_EQ(options.find(name), schema.find("default")) << type.name << " " << name;
  }
}

template <class Rules>
std::string fault_of() {
  return failure_of([] { play_at_random(HoldingGame::type<Rules>()); });
}

TEST(RandomPlay, PassesAGameThatHoldsDice) {
  EXPECT_EQ(fault_of<HoldingGame>(), "nothing thrown");
}

TEST(RandomPlay, FailsASecondRollInOneAction) {
  struct ToldTwice : HoldingGame {
    using HoldingGame::HoldingGame;
    void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) override {
      HoldingGame::act(seat, action, dice, events);
      HoldingGame::act(seat, action, dice, events);
    }
  };
  struct ToldOnce : HoldingGame {
    using HoldingGame::HoldingGame;
    void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) override {
      dice.roll(seat, 1);
      HoldingGame::act(seat, action, dice, events);
    }
  };
  EXPECT_THAT(fault_of<ToldTwice>(), HasSubstr("may use the dice once"));
  EXPECT_THAT(fault_of<ToldOnce>(), HasSubstr("may use the dice once"));
}

TEST(RandomPlay, FailsDiceThatNoEventShows) {
  struct Secretive : HoldingGame {
    using HoldingGame::HoldingGame;
    void act(Seat seat, const Action&, Dice& dice, JsonWriter&) override { dice.roll(seat, 1); }
  };
  EXPECT_THAT(fault_of<Secretive>(), HasSubstr("in one `rolled`"));
}

TEST(RandomPlay, FailsACommonEventThatIsNotAsDeclared) {
  struct Boastful : HoldingGame {
    using HoldingGame::HoldingGame;
    void act(Seat seat, const Action& action, Dice& dice, JsonWriter& events) override {
      HoldingGame::act(seat, action, dice, events);
      events.begin_message("won").field("seat", seat).field("by", 3).end_object();
    }
  };
  EXPECT_THAT(fault_of<Boastful>(), HasSubstr("by` is not a known field"));
}

TEST(RandomPlay, FailsAGameThatDoesNotLoadItsState) {
  struct Forgetful : HoldingGame {
    using HoldingGame::HoldingGame;
    void load(const JsonValue& /*saved*/) override {}
  };
  EXPECT_THAT(fault_of<Forgetful>(), HasSubstr("`load` does not bring back"));
}

TEST(RandomPlay, FailsAnArgumentNamedLikeAFieldOfTheProtocol) {
  for (const std::string name : {"seat", "step", "id", "seq", "timeout", "table"}) {
    EXPECT_THAT(failure_of([&] { complete_description(HoldingGame::description(name)); }),
                HasSubstr("arguments." + name + "` has the name of one of the protocol's"));
  }
}

}  // namespace
}  // namespace dicehall
