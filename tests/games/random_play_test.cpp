// Every game must pass this. It is played at a real table, with fair dice.

#include "kit/proofs/proof_checker.hpp"
#include "kit/reports/narration.hpp"
#include "server/games/built_in_catalog.hpp"
#include "server/games/registry.hpp"
#include "server/hall/table/table.hpp"
#include "tests/support/declared.hpp"
#include "tests/support/holding_game.hpp"
#include "tests/support/random_action.hpp"

namespace dicehall {
namespace {

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::runtime_error(fault);
}

class RandomPlay {
 public:
  RandomPlay(const GameType& type, const JsonValue& options, unsigned seed)
      : random_(seed),
        setup_(full_table(type, options)),
        table_(setup_, "p0", sha256(std::to_string(seed)), {}),
        replayed_(setup_, "p0", {}, {}),
        checker_(joined()),
        narrator_(catalog_of(type), joined()) {}

  /// Throws what is wrong with the game.
  void run() {
    for (int step = 0; step < 150 && !table_.over(); ++step) {
      try_what_is_not_listed();
      const JsonValue update = JsonValue::parse(move_on());
      require_as_declared(update);
      const auto verdict = checker_.check(update);
      require(verdict.mark != Verdict::Mark::failed,
              "an action may roll once, and tell that in one `rolled`, but " + verdict.problem);
      for (const JsonValue& event : update["events"].items())
        require(!narrator_.tell(event).empty(), "no sentence tells " + event.dump());
      table_.game().check_invariants();
      replayed_.redo(update, {});
      save_and_load();
    }
    try_what_is_not_listed();
  }

 private:
  TableSetup full_table(const GameType& type, const JsonValue& options) {
    TableSetup setup{.type = &type, .options = options};
    const std::size_t seats = type.min_seats + random_() % (type.max_seats - type.min_seats + 1);
    for (const Seat seat : first_seats(seats))
      setup.seats.emplace_back(Occupant{{"p" + std::to_string(seat.index), "Ann"}});
    return setup;
  }

  static Catalog catalog_of(const GameType& type) {
    JsonWriter message;
    message.begin_object().field("games", std::vector{type.json});
    message.field("events", built_in_catalog().json["events"]).end_object();
    return Catalog(JsonValue::parse(message.take()));
  }

  JsonValue joined() const { return JsonValue::of(table_.joined({})); }

  static std::string saved(const Game& game) {
    return written([&](JsonWriter& out) { game.save(out); });
  }

  void save_and_load() {
    const std::string text = saved(table_.game());
    const auto fresh = setup_.type->create(table_.options(), setup_.seats.size());
    fresh->restore(JsonValue::parse(text));
    require(saved(*fresh) == text, "`load` does not bring back " + text);
    for (const Seat seat : table_.seats()) {
      require(fresh->actions(seat) == table_.game().actions(seat) &&
                  fresh->winners() == table_.game().winners(),
              "something that play changes is not in " + text);
    }
  }

  void try_what_is_not_listed() {
    const Seat seat{random_() % setup_.seats.size()};
    const auto& kinds = setup_.type->actions;
    Action action = actions_.named(kinds[random_() % kinds.size()].action);
    if (std::ranges::count(table_.game().actions(seat), action.name) != 0)
      action = random_() % 2 == 0 ? action.with("colour", 1) : Action{"no such action"};
    const std::string before = table_.snapshot();
    require(failure_of([&] {
              table_.act(seat, {action, {}, Entropy{"abc"}}, {});
            }) != "nothing thrown",
            action.name + " is accepted, but not listed");
    require(table_.snapshot() == before, "a refused action has changed the table");
  }

  /// By a player, a house bot or the clock.
  std::string move_on() {
    const auto waiting = joined()["waiting"].items();
    require(!waiting.empty(), "the game is not over, but nobody may act");
    const JsonValue& turn = waiting[random_() % waiting.size()];
    const Seat seat = Seat::read(turn["seat"]);
    if (table_.game().awaits(seat) && random_() % 4 == 0) return table_.time_out(seat, {});
    const auto& strategy = setup_.type->strategies[random_() % setup_.type->strategies.size()];
    const auto chosen = table_.game().choose(seat, strategy.strategy, nullptr);
    const Action action = chosen && random_() % 2 == 0 ? *chosen : actions_.legal(turn);
    return table_.act(seat, {action, {}, Entropy{std::to_string(random_())}}, {});
  }

  std::mt19937 random_;
  TableSetup setup_;
  Table table_;
  Table replayed_;
  ProofChecker checker_;
  Narrator narrator_;
  RandomActions<std::mt19937> actions_{*setup_.type, random_};
};

/// With the defaults, and with each of the `examples` of its options.
void play_at_random(const GameType& type) {
  check_description(type.json);
  std::vector<JsonValue> option_sets{json("{}")};
  if (const auto examples = type.options_schema.find("examples"))
    std::ranges::move(examples->items(), std::back_inserter(option_sets));
  for (const JsonValue& options : option_sets) {
    for (unsigned seed = 1; seed <= number_from_environment("DICEHALL_RANDOM_GAMES", 3); ++seed)
      RandomPlay(type, options, seed).run();
  }
}

TEST(RandomPlay, EveryGameKeepsToWhatATableCanCarry) {
  for (const GameType& type : game_types())
    EXPECT_EQ(failure_of([&] { play_at_random(type); }), "nothing thrown") << type.name;
}

TEST(RandomPlay, EveryGameStartsWithTheDefaultsThatItDescribes) {
  for (const GameType& type : game_types()) {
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
  EXPECT_THAT(fault_of<ToldTwice>(), HasSubstr("may roll once"));
  EXPECT_THAT(fault_of<ToldOnce>(), HasSubstr("may roll once"));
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
    EXPECT_THAT(
        failure_of([&] { check_description(JsonValue::parse(HoldingGame::description(name))); }),
        HasSubstr("arguments." + name + "` has the name of one of the protocol's"));
  }
}

}  // namespace
}  // namespace dicehall
