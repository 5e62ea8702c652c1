#include "tests/support/scripts.hpp"
#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

class UnderCups : public TwoPlayers {
 protected:
  void shake() {
    ask(bob, act("roll", ",'entropy':'b'"));
    heard(bob);
    shaken = ask(ann, act("roll", ",'entropy':'a'"));
    cups = JsonValue::of(std::vector{heard(ann).at(0)["dice"], heard(bob).at(1)["dice"]});
  }

  void begin_round(const std::string& more = "") {
    begin_game("'game':'liars'" + more);
    shake();
  }

  JsonValue last_update() {
    return JsonValue::parse(log().substr(log().rfind(R"({"type":"update")")));
  }

  void expect_lifted_and_sound() {
    EXPECT_EQ(last_update()["events"].items().back()["dice"], cups);
    EXPECT_EQ(last_update()["proof"]["entropy"], json("['a','b']"));
    EXPECT_THAT(replay_log("log", log()), HasSubstr("OK: "));
  }

  /// It has `roll`, in which `play` shakes, and `wait`, in which it does `waiting`.
  void offer_script(const std::string& waiting, const std::string& more = "game.cups = true") {
    const GameType& type = trial_game(more +
                                      " function game.moves() return { 'roll', 'wait' } end "
                                      "function game.play(state, move, turn) if move.action == "
                                      "'roll' then turn.shake({ 2, 1 }) else " +
                                      waiting + " end end");
    settings.shelf = [shelf = std::make_shared<Shelf>(std::vector<Shelf::Addition>{{&type}})] {
      return shelf;
    };
    settings.log = [this](Severity, const std::string& line) { logged += line + "\n"; };
    restart_and_return();
    begin_game("'game':'trial'");
  }

  const std::string bid = act("bid", ",'count':1,'face':2");
  JsonValue shaken;
  JsonValue cups;
  std::string logged;
};

TEST_F(UnderCups, AShakeHasNoProofAndMovesNoChainAndTheLiftHasWhatEachWasShown) {
  begin_game("'game':'liars'");
  const JsonValue before = ask(ann, join);
  shake();
  EXPECT_EQ(shaken["events"], json("[{'type':'shaken','counts':[5,5]}]"));
  EXPECT_FALSE(shaken.find("proof") || shaken.find("chain"));
  const JsonValue joined = ask(ann, join);
  EXPECT_EQ(joined["chain"], before["chain"]);
  EXPECT_EQ(joined["shaken"]["commit"], before["commit"]);
  EXPECT_EQ(joined["shaken"]["entropy"], json("['a','b']"));
  EXPECT_EQ(joined["cup"], cups.items()[0]);
  EXPECT_EQ(hall->counts().announced.faces, (std::array<std::size_t, 6>{}));

  ask(ann, bid);
  const JsonValue lift = ask(bob, act("challenge"));
  EXPECT_EQ(lift["events"].items().at(1)["dice"], cups);
  EXPECT_EQ(lift["commit"], shaken["commit"]);
  EXPECT_EQ(ask(ann, join)["chain"], lift["proof"]["link"]);
  EXPECT_FALSE(ask(ann, join).find("cup"));
  const auto faces = hall->counts().announced.faces;
  EXPECT_EQ(std::reduce(faces.begin(), faces.end()), 10);
}

TEST_F(UnderCups, APlayersScreenThatWatchesIsToldNoCupAndASecondDeviceIs) {
  begin_game("'game':'liars'");
  const Client screen = come_back(ann);
  const Client phone = come_back(ann);
  ask(screen, join);
  ask(screen, watch);
  ask(phone, join);
  shake();
  EXPECT_EQ(take_count(screen, "cup"), 0);
  EXPECT_EQ(heard(phone).back()["dice"], cups.items()[0]);
  EXPECT_FALSE(ask(screen, "{'type':'watch','table':$,'since':0}").find("cup"));
  EXPECT_EQ(take_count(screen, "cup"), 0);
}

TEST_F(UnderCups, ACupFollowsItsShakeInACatchUp) {
  begin_round();
  ask(ann, bid);
  restart_and_return();
  EXPECT_EQ(ask(bob, "{'type':'join','table':$,'since':1}")["cup"], cups.items()[1]);
  const JsonValue last = heard(bob).back();
  EXPECT_EQ(last["seq"], shaken["seq"]);
  EXPECT_EQ(last["dice"], cups.items()[1]);
}

TEST_F(UnderCups, TheyOutliveASnapshotAndTheOperatorsClosingLiftsThem) {
  for (const std::string practice : {"", ",'practice':{'seed':1}"}) {
    begin_round(practice);
    hall->save_all();
    settle();
    restart_and_return();
    EXPECT_EQ(ask(ann, join)["cup"], cups.items()[0]);
    ask(connect_operator(), "{'type':'close','table':$}");
    EXPECT_EQ(last_update()["events"].items().back()["dice"], cups);
    EXPECT_THAT(replay_log("log", log()), HasSubstr("The cups are lifted: Ann "));
  }
}

TEST_F(UnderCups, APracticeLogHasItsDiceOnlyOnceTheGameIsOver) {
  begin_round(",'practice':{'dice':[[6,6,6,6,6]]}");
  EXPECT_EQ(cups.items()[0], json("[6,6,6,6,6]"));
  EXPECT_THAT(log(), Not(HasSubstr("practice_dice")));
  EXPECT_THAT(failure_of([&] { replay_log("log", log()); }), HasSubstr("once the game is over"));
}

TEST_F(UnderCups, AForfeitLiftsThem) {
  ask(ann, "{'type':'queue','game':'liars'}");
  ask(bob, "{'type':'queue','game':'liars'}");
  advance(std::chrono::seconds(2));
  const JsonValue joined = heard(ann).back();
  table = joined["table"].text();
  if (joined["seat"].integer() == 1) std::swap(ann, bob);
  shake();
  ask(bob, leave);
  EXPECT_EQ(last_update()["outcome"]["reason"].text(), "forfeited");
  expect_lifted_and_sound();
}

TEST_F(UnderCups, ARekeyLiftsThemAndTakesTheRoundBackToItsShake) {
  for (const bool has_snapshot : {false, true}) {
    begin_round();
    ask(ann, bid);
    if (has_snapshot) hall->save_all();
    settle();
    restart([](Recovered& recovered) {
      for (StoredTable& stored : recovered.live_tables) stored.needs_new_dice = true;
    });
    settle();
    expect_lifted_and_sound();
    EXPECT_TRUE(last_update().find("chain") && last_update()["state"]["bid"].is_null());

    restart_and_return();
    ask(bob, join);
    const JsonValue joined = ask(ann, join);
    EXPECT_FALSE(joined.find("shaken") || joined.find("cup"));
    EXPECT_EQ(ask(ann, act("roll"))["events"], shaken["events"]);
    ask(ann, bid);
    ask(bob, act("challenge"));
    EXPECT_THAT(replay_log("log", log()), HasSubstr("2 rolls match their proofs"));
  }
}

TEST_F(UnderCups, AChainThatRunsOutUnderThemIsReplacedAtTheLift) {
  offer_script("turn.lift()");
  for (int round = 1; round <= 257; ++round) {
    EXPECT_FALSE(ask(ann, act("roll")).find("chain"));
    if (round == 256) {
      hall->save_all();
      settle();
      restart_and_return();
    }
    EXPECT_EQ(ask(ann, act("wait")).find("chain").has_value(), round == 256);
  }
  EXPECT_THAT(replay_log("log", log()), HasSubstr("257 rolls match their proofs"));
}

TEST_F(UnderCups, AFaultAfterALiftClosesTheTableWithThatLift) {
  offer_script("turn.lift(); error('boom')");
  ask(ann, act("roll"));
  const JsonValue cup = heard(ann).at(0)["dice"];
  const JsonValue closed = ask(ann, act("wait"));
  EXPECT_EQ(closed["events"].items().at(1)["dice"].items().at(0), cup);
  EXPECT_THAT(replay_log("log", log()), HasSubstr("1 rolls match their proofs"));
}

TEST_F(UnderCups, AScriptIsToldWhatTheyDoNotAllow) {
  const auto fault_of = [&](const std::vector<std::string>& actions) {
    logged.clear();
    for (const std::string& action : actions) ask(ann, act(action));
    EXPECT_THAT(replay_log("log", log()), HasSubstr("the game's code has an error"));
    return logged;
  };
  offer_script("turn.lift()");
  EXPECT_THAT(fault_of({"wait"}),
              HasSubstr("trial.lua:5: the cups must be shaken before they are"));
  offer_script("turn.lift()");
  EXPECT_THAT(fault_of({"roll", "roll"}), HasSubstr("lifted before they are shaken again"));
  offer_script("turn.shake({ 1, 1 })");
  EXPECT_THAT(fault_of({"wait"}), HasSubstr("dice fall only in the action `roll`"));
  offer_script("turn.lift()", "");
  EXPECT_THAT(fault_of({"roll"}), HasSubstr("needs `cups` in its description"));
}

TEST_F(UnderCups, TheHouseLeavesALiftOnShowForAPlayerWhoIsOut) {
  create(ann,
         "'game':'liars','seats':3,'bots':['odds','odds'],'options':{'dice':1},'practice':{'dice':["
         "[2],[3],[4]]}");
  ask(ann, act("roll"));
  advance(settings.bot_delay * 3);
  ask(ann, act("bid", ",'count':3,'face':6"));
  advance(settings.bot_delay * 3);
  ASSERT_EQ(take_count(ann, "lifted"), 1);
  advance(settings.bot_delay * 7);
  EXPECT_THAT(heard(ann), IsEmpty());
  advance(settings.bot_delay);
  EXPECT_EQ(take_count(ann, "shaken"), 1);
}

TEST_F(UnderCups, AHouseBotSeesItsOwnCupAndTheClockSeesNone) {
  offer_script(
      "turn.lift()",
      "game.cups = true game.strategies = { { strategy = 'nosy', choose = function(_, _, _, seat, "
      "cup) "
      "return #cup > 0 and error(seat .. ' sees ' .. table.concat(cup, ',')) or 'roll' end } }");
  ask(ann, act("roll"));
  advance(std::chrono::seconds(60));
  EXPECT_THAT(logged, HasSubstr("lifted before they are shaken again"));
  create(ann, "'game':'trial','lineup':['nosy',null],'practice':{'dice':[[4,5],[6]]}");
  advance(std::chrono::seconds(10));
  EXPECT_THAT(logged, HasSubstr("1 sees 4,5\n"));
}

}  // namespace
}  // namespace dicehall
