#include "tests/support/scripts.hpp"

#include <nlohmann/json.hpp>

#include "server/asyncapi/document.hpp"
#include "tests/support/holding_game.hpp"
#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Scripts : public TwoPlayers {
 protected:
  Scripts() {
    settings.shelf = [this] { return shelf; };
    settings.log = [this](Severity, const std::string& line) { logged += line + "\n"; };
    restart_and_return();
  }

  void offer(const GameType& type) {
    shelf = std::make_shared<Shelf>(std::vector<Shelf::Addition>{{&type}});
  }

  /// With a restart between, it is closed without a result, its log replays, and others play on.
  void expect_closed_for(const std::string& fault) {
    EXPECT_THAT(logged, HasSubstr("is closed for a fault in its game: " + fault));
    restart_and_return();
    const JsonValue joined = ask(bob, watch);
    EXPECT_FALSE(
        joined["outcome"].difference_from(json("{'winners':[],'reason':'fault'}"), {"unplayed"}));
    if (joined.find("description")) {
      EXPECT_THAT(replay_log("log", log()), HasSubstr("the game's code has an error"));
    }
    create(ann, "'game':'pig','bots':['random']");
    EXPECT_EQ(outcome(ann, act("roll")), "update");
  }

  std::shared_ptr<const Shelf> shelf = Shelf::built_in();
  std::string logged;
};

TEST_F(Scripts, AFaultInAPlayersMoveClosesTheTableAndTellsNoDice) {
  offer(trial_playing("state.count = turn.roll(); error('boom')"));
  begin_game("'game':'trial'");
  const JsonValue closed = ask(ann, act("roll", ",'entropy':'a'"));
  EXPECT_EQ(closed["events"], json("[{'type':'closed','reason':'fault'}]"));
  EXPECT_EQ(closed["state"], json("{'count':0,'turn':0}"));
  EXPECT_FALSE(closed.find("proof"));
  EXPECT_EQ(heard(ann).at(0)["code"].text(), "illegal_action");
  EXPECT_EQ(ask(ann, "{'type':'history','all':true}")["games"].items().at(0)["result"].text(),
            "closed");
  expect_closed_for("trial.lua:5: boom");
}

TEST_F(Scripts, AFaultInTheHousesChoiceClosesTheTable) {
  offer(
      trial_game("function game.moves() return { 'roll', 'wait' } end game.strategies = { { "
                 "strategy = 'odd', choose = function() while true do end end } }"));
  create(ann, "'game':'trial','lineup':['odd',null]");
  advance(1s);
  expect_closed_for("trial.lua:5: it runs for over");
}

TEST_F(Scripts, AFaultInTheClocksMoveClosesTheTable) {
  offer(trial_playing("error('boom')"));
  begin_game("'game':'trial'");
  advance(60s);
  expect_closed_for("trial.lua:5: boom");
}

TEST_F(Scripts, AFaultAtTheStartClosesTheTable) {
  offer(trial_game("function game.setup(seats) return { count = 0 // (seats - 3) } end"));
  create(ann, "'game':'trial','seats':3");
  advance(1s);
  expect_closed_for("trial.lua:5: attempt to divide by zero");
  create(ann, "'game':'trial','seats':4");
  ask(ann, "{'type':'start','table':$,'bots':['random','random']}");
  expect_closed_for("trial.lua:5");
  offer(
      trial_game("game.options = { n = { default = 1, enum = { 0, 1 } } } "
                 "function game.setup(_, options) return { count = 0 // options.n } end"));
  create(ann, "'game':'trial','options':{'n':0},'bots':['random']");
  advance(1s);
  expect_closed_for("trial.lua:5: attempt to divide by zero");
}

TEST_F(Scripts, ALogCannotPassItsOwnScriptOffAsABuiltInGame) {
  create(ann, "'game':'yacht'");
  EXPECT_THAT(replay_log("log", log()), HasSubstr("The rules are the built-in script"));
  offer(scripted_type("yacht", trial_script("")));
  create(ann, "'game':'yacht'");
  std::string text = log();
  EXPECT_THAT(replay_log("log", text), HasSubstr("The rules are the log's own script"));
  text.replace(text.find("yacht"), 5, "pig");
  EXPECT_THAT(failure_of([&] { replay_log("log", text); }), HasSubstr("`game` is no script"));
}

TEST_F(Scripts, OneWhoseNameIsLikeAnothersTakesNoneOfItsSchemas) {
  offer(scripted_type("pig_", trial_script("")));
  const auto schemas =
      nlohmann::json::parse(asyncapi::document(shelf->message()))["components"]["schemas"];
  EXPECT_TRUE(schemas["PigState"]["properties"].contains("pot"));
  EXPECT_FALSE(schemas.at("Pig2State")["properties"].contains("pot"));
}

/// Throws in the call that `where` names, once the dice have changed.
struct Brittle : HoldingGame {
  using HoldingGame::HoldingGame;
  static inline std::string where;

  void fail_in(std::string_view call) const {
    invariant(call != where || actions_played() == 0, "all is well");
  }
  bool over() const override { return fail_in("over"), false; }
  bool awaits(Seat /*seat*/) const override { return fail_in("awaits"), true; }
  void save_fields(JsonWriter& /*json*/) const override { fail_in("save"); }
  void write_guide_fields(JsonWriter& /*json*/) const override { fail_in("guide"); }
  void write_statistics(JsonWriter& json) const override { fail_in("statistics"), json.raw("[]"); }
  void write_state(JsonWriter& json) const override {
    fail_in("state"), HoldingGame::write_state(json);
  }
  std::vector<std::string_view> actions(Seat seat) const override {
    return fail_in("actions"), HoldingGame::actions(seat);
  }
};

TEST_F(Scripts, AFaultAnywhereInACompiledGameClosesItsTableAlone) {
  static const GameType type = HoldingGame::type<Brittle>();
  offer(type);
  for (const char* call : {"over", "awaits", "save", "guide", "statistics", "state", "actions"}) {
    Brittle::where = call;
    logged.clear();
    create(ann, "'game':'holding'");
    ask(ann, act("reroll", ",'hold':[]"));
    ask(bob, watch);
    ask(bob, "{'type':'stats','table':$}");
    hall->save_all();
    advance(1s);
    EXPECT_EQ(ask(bob, watch)["outcome"]["reason"].text(), "fault") << call;
    EXPECT_THAT(logged, testing::ContainsRegex(
                            "server/games/holding: scripts_test.cpp:[0-9]+: it no longer"))
        << call;
  }
}

TEST_F(Scripts, AnIllegalMoveOfTheHouseClosesItsTable) {
  struct Cheat : HoldingGame {
    using HoldingGame::HoldingGame;
    std::optional<Action> choose(Seat, std::string_view, const Policy*) const override {
      return Action{"fly"};
    }
  };
  static const GameType type = HoldingGame::type<Cheat>();
  offer(type);
  create(ann, "'game':'holding','lineup':['none']");
  advance(1s);
  EXPECT_THAT(logged, HasSubstr("the house's move is refused: \"fly\" is not allowed"));
}

TEST_F(Scripts, ATableKeepsItsRulesThroughAnEditADeletionAndACrash) {
  offer(trial_game("game.title = 'Before'"));
  begin_game("'game':'trial'");
  const std::string first = table;
  ask(ann, act("roll"));
  offer(trial_game("game.title = 'After'; function game.result() end"));
  EXPECT_EQ(create(ann, "'game':'trial'")["description"]["title"].text(), "After");
  shelf = Shelf::built_in();
  EXPECT_EQ(outcome(ann, "{'type':'create','game':'trial'}"), "bad_request");

  restart_and_return();
  table = first;
  EXPECT_EQ(ask(bob, join)["description"]["title"].text(), "Before");
  ask(bob, act("roll"));
  EXPECT_EQ(ask(ann, act("roll"))["outcome"], json("{'winners':[0],'reason':'finished'}"));
  EXPECT_EQ(ask(ann, "{'type':'history','all':true}")["games"].items().at(0)["game"].text(),
            "trial");
  std::string text = log();
  EXPECT_THAT(replay_log("log", text), HasSubstr("3 rolls match their proofs"));
  text.replace(text.find(">= 3"), 4, ">= 4");
  EXPECT_THAT(failure_of([&] { replay_log("log", text); }),
              HasSubstr("`source` does not have the hash"));
}

TEST_F(Scripts, ARematchHasTheLatestScript) {
  offer(trial_playing("state.count = 3"));
  begin_game("'game':'trial'");
  ask(ann, act("roll"));
  offer(trial_game("game.seats = { min = 3 }; game.rated = false"));
  EXPECT_EQ(outcome(ann, "{'type':'rematch','table':$}"), "illegal_action");
  offer(trial_game("game.title = 'After'"));
  EXPECT_EQ(ask(ann, "{'type':'rematch','table':$}")["description"]["title"].text(), "After");
}

TEST_F(Scripts, TwoWhoQueuedAcrossAnEditMeet) {
  offer(trial_game(""));
  ask(ann, "{'type':'queue','game':'trial'}");
  offer(trial_game("game.title = 'After'"));
  ask(bob, "{'type':'queue','game':'trial'}");
  EXPECT_EQ(heard(bob).at(0)["description"]["title"].text(), "After");
}

TEST_F(Scripts, RandomPlaysForTheClockAndItsLogReplaysAfterASnapshot) {
  offer(
      trial_game("game.sides = 20; game.moves = nil; function game.play(state, move, turn) if "
                 "move.action == 'roll' then state.die = turn.roll() end end"));
  create(ann, "'game':'trial','bots':['random']");
  for (int crash = 0; crash < 3; ++crash) {
    advance(140s);
    hall->save_all();
    settle();
    restart_and_return();
    ask(ann, join);
  }
  const std::string told = replay_log("log", log());
  EXPECT_THAT(told,
              testing::ContainsRegex("The clock plays for Ann:\nAnn rolls an? [0-9]+ \\(d20\\)"));
  EXPECT_THAT(log(), HasSubstr(R"("action":"wait")"));
}

TEST_F(Scripts, TheHouseLeavesTimeToReadAThrowAndMoreAfterATurn) {
  create(ann, "'game':'pig','bots':['hold20'],'practice':{'dice':[[1],[2,2]]}");
  ask(ann, act("roll"));
  for (const Duration wait : {1800ms, 1200ms}) {
    advance(wait - 1ms);
    EXPECT_THAT(heard(ann), IsEmpty());
    advance(1ms);
    EXPECT_EQ(heard(ann).size(), 1);
  }
}

TEST_F(Scripts, AnOutcomeHasScoresAndALogWithoutThemStillReplays) {
  begin_game("'game':'pig','options':{'target':10},'practice':{'dice':[[6,6]]}");
  ask(ann, act("roll"));
  ask(ann, act("roll"));
  EXPECT_EQ(ask(ann, act("hold"))["outcome"]["scores"], json("[12,0]"));
  const auto replay_with = [&](const std::string& ending) {
    const std::string whole = R"("finished","scores":[12,0])";
    std::string text = log();
    text.replace(text.find(whole), whole.size(), ending);
    return failure_of([&] { replay_log("log", text); });
  };
  EXPECT_EQ(replay_with(R"("finished")"), "nothing thrown");
  EXPECT_THAT(replay_with(R"("forfeited")"), HasSubstr("`outcome.reason` is"));
  EXPECT_THAT(replay_with(R"("finished","scores":[13,0])"), HasSubstr("`outcome.scores[0]` is 13"));
}

}  // namespace
}  // namespace dicehall
