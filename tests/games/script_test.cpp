#include "tests/support/scripts.hpp"
#include "tests/support/test_game.hpp"
#include "tools/game_check/game_check.hpp"

namespace dicehall {
namespace {

/// Of a first roll. A fault must leave the state as it was.
std::string fault_in_play(const std::string& body) {
  TestGame trial(trial_playing(body), json("{}"), 2);
  std::string fault = failure_of([&] { trial.act(0, Action{"roll"}, {4}); });
  EXPECT_TRUE(fault == "nothing thrown" || trial.state() == json("{'count':0,'turn':0}")) << body;
  return fault;
}

std::string value_of(const std::string& expression) {
  TestGame trial(trial_playing("state.it = " + expression), json("{}"), 2);
  trial.act(0, Action{"roll"});
  return trial.state()["it"].dump();
}

TEST(Script, HasNoFilesClockChanceOrLoader) {
  for (const std::string name :
       {"io",           "os",          "load",           "require",     "dofile",
        "debug",        "package",     "coroutine",      "_G",          "setmetatable",
        "getmetatable", "rawset",      "collectgarbage", "xpcall",      "string.dump",
        "string.find",  "string.gsub", "table.move",     "math.random", "math.randomseed"})
    EXPECT_THAT(fault_in_play("local _ = " + name),
                StartsWith("trial.lua:5: a game has no `" + name + "`"));
  EXPECT_THAT(fault_in_play("('a'):match('a')"), HasSubstr("no `string.match`"));
  EXPECT_THAT(fault_in_play("math.floor = nil"), HasSubstr("`math.floor` cannot be set"));
  EXPECT_THAT(failure_of([] { scripted_type("trial", "\x1bLua"); }), HasSubstr("binary chunk"));
}

TEST(Script, GivesTheSameOnEveryRun) {
  EXPECT_EQ(value_of("{}; for k in pairs({ z = 1, b = 1, [7] = 1, a = 1, 1, y = 1 }) do "
                     "table.insert(state.it, k) end"),
            R"([1,7,"a","b","y","z"])");
  EXPECT_EQ(value_of("{ (next({ z = 1, b = 1, c = 1 })), (next({ z = 1, b = 1, 5 }, 1)) }"),
            R"(["b","b"])");
  EXPECT_EQ(value_of("tostring({}) .. ('%s %d'):format(print, 3)"), R"("tablefunction 3")");
  EXPECT_THAT(fault_in_play("string.format('%p', 'a')"), HasSubstr("would differ"));
  EXPECT_EQ(value_of("('%d%%pts'):format(3)"), R"("3%pts")");
  EXPECT_EQ(
      value_of(
          "{ 21, 12, 23, 14 }; table.sort(state.it, function(a, b) return a // 10 < b // 10 end)"),
      "[12,14,21,23]");
  EXPECT_EQ(value_of("{}; for i = 1, 1000 do state.it[i] = i * 389 % 1000 end "
                     "table.sort(state.it, function(a, b) return a > b end) "
                     "state.it = { state.it[1], state.it[500], state.it[1000] }"),
            "[999,500,0]");
}

TEST(Script, NoLimitCanBeSwallowed) {
  const std::map<std::string, std::string> excesses{
      {"while true do end", "2,000,000 instructions"},
      {"local t = {} while true do t = { t, t, t, t, t, t, t, t, t, t, t, t, ('x'):rep(999) } end",
       "too much memory"},
      {"local s = 'x' while true do s = s .. s end", "too much memory"},
      {"local function f() return 1 + f() end f()", "calls itself too often"},
      {"local t = kit.list(60000, 1) while true do table.insert(t, 1, 1) table.remove(t, 1) end",
       "over a second"},
      {"local s = ('\\0'):rep(16000) while true do local _ = s < s end", "over a second"},
      {"local _ = ('\\0'):rep(17000)", "too much memory"}};
  for (const auto& [code, told] : excesses) {
    const std::string fault =
        fault_in_play("state.count = 9; while true do pcall(function() " + code + " end) end");
    EXPECT_THAT(fault, testing::AllOf(StartsWith("trial.lua:5: "), HasSubstr(told)));
  }
  EXPECT_THAT(fault_in_play("math.max('a', 'b')"), HasSubstr("expected a number"));
  EXPECT_THAT(fault_in_play("(''):rep(1 << 50)"), HasSubstr("too many repeats"));
  EXPECT_THAT(fault_in_play("local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end table.insert(t, "
                            "1, 1) error('short')"),
              testing::AnyOf(HasSubstr("too long"), HasSubstr("short")));
  EXPECT_EQ(value_of("{ pcall(error, 'caught') }"), R"([false,"caught"])");
}

TEST(Script, AStateThatAMessageCannotCarryIsNamed) {
  const std::map<std::string, std::string> faults{
      {"state.count = 1 / 2", "`play`: state.count is 0.5, but must be a whole number"},
      {"state.list = { 1, { f = print } }", "state.list[2].f is a function"},
      {"state.own = state", "contains itself"},
      {"state.mixed = { 1, a = 2 }", "state.mixed must have only strings for keys"},
      {"state.zero = { [0] = 1 }", "numbers from 1 to 1,000"},
      {"state.text = '\\255'", "state.text must be a line"},
      {"state['a\"b'] = 1", "no plain name"},
      {"state.turn = 3", "state.turn must be a seat, from 1 to 2"},
      {"state.turn = nil", "state.turn is nil"},
      {"state.big = kit.list(200, ('x'):rep(100))", "larger than 16 KiB"},
      {"local t = {} for _ = 1, 8 do t = { t, t, t, t, t, t, t, t, t, t, t, t } end state.t = t",
       "limits of size"},
      {"turn.roll(); turn.roll()", "a move rolls, shakes or lifts once"},
      {"turn.roll(1, 20)", "do not include 20"},
      {"return kit.copy(state)", "must change the state that it is given"},
      {"turn:roll()", "with a dot"},
      {"turn.tell('boom')", "no sentence for \"boom\""},
      {"turn.pass(3)", "a seat is a number from 1 to 2"},
      {"print('at', state.count); error({})", "without a message. It printed: at 0;"}};
  for (const auto& [body, told] : faults)
    EXPECT_THAT(fault_in_play(body), testing::AllOf(StartsWith("trial.lua:5: "), HasSubstr(told)));
}

TEST(Script, AnEventHasJustTheFieldsThatItsSentencesUse) {
  const auto telling = [](const std::string& fields) {
    TestGame trial(
        trial_game(
            "game.events = { hit = { { when = { hard = true }, text = 'Ouch!' }, 'For {n}.' } } "
            "function game.play(_, _, turn) turn.tell('hit', " +
            fields + ") end"),
        json("{}"), 2);
    return failure_of([&] { trial.act(0, Action{"roll"}); });
  };
  EXPECT_EQ(telling("{ n = 1 }"), "nothing thrown");
  EXPECT_EQ(telling("{ n = 1, hard = true }"), "nothing thrown");
  EXPECT_EQ(telling("{ hard = true }"), "trial.lua:5: the sentence for hit needs `n`");
  EXPECT_EQ(telling("{ n = 1, hrad = true }"), "trial.lua:5: no sentence for hit uses \"hrad\"");
}

TEST(Script, DiceFallOnlyInTheActionRoll) {
  TestGame trial(trial_game("game.moves = nil"), json("{}"), 2);
  EXPECT_EQ(failure_of([&] { trial.act(0, Action{"wait"}); }),
            "trial.lua:3: dice fall only in the action `roll`, and this is `wait`");
}

TEST(Script, SeatsAndPlacesCountFromOneInLuaAndFromZeroOnTheWire) {
  TestGame trial(trial_game(R"(
    game.actions = { { action = "rob", arguments = { victim = "Seat", dice = "Places" } } }
    game.seats, game.rated = { min = 3 }, false
    game.state = { robbed = "SeatOrNull", loot = { ["*"] = "Count" }, pairs = { "SeatList" } }
    game.events = { robbed = "{seat} robs {victim:seat} of {dice}." }
    function game.setup() return { count = 0, loot = {}, pairs = {}, gaps = { [3] = 7 } } end
    function game.moves() return { { action = "rob", victim = 3, dice = { 1, 2 }, points = 5 } } end
    function game.play(state, move, turn)
      state.robbed, state.pairs, state.count = move.victim, { { turn.seat, move.victim } }, state.gaps[3] / -7
      turn.tell("robbed", { victim = move.victim, dice = move.dice })
      turn.pass(move.victim)
    end)"),
                 json("{}"), 3);
  EXPECT_EQ(trial.state(),
            json("{'count':0,'gaps':[null,null,7],'loot':{},'pairs':[],'robbed':null,'turn':0}"));
  EXPECT_EQ(JsonValue::of(trial.game->turn_of(Seat{0}).moves),
            json("[{'action':'rob','arguments':{'dice':[[0,1]],'victim':[2]},'points':[5]}]"));
  EXPECT_EQ(trial.act(0, Action{"rob"}.with("victim", 2).with("dice", std::vector{1, 0})),
            json("[{'type':'robbed','dice':[1,2],'seat':0,'victim':2}]"));
  EXPECT_EQ(
      trial.state(),
      json("{'count':-1,'gaps':[null,null,7],'loot':{},'pairs':[[0,2]],'robbed':2,'turn':2}"));
}

TEST(Script, NothingOutsideTheStatePassesFromOneTableToAnother) {
  const GameType& type = trial_game(
      "local seen = 0; function game.play(state) seen = seen + 1; state.count = seen end");
  for (int table = 0; table < 2; ++table) {
    TestGame trial(type, json("{}"), 2);
    trial.act(0, Action{"roll"});
    EXPECT_EQ(trial.state()["count"].integer(), 1);
  }
}

TEST(Script, WhatIsLegalFollowsFromTheStateAloneAsItDoesAfterARestart) {
  TestGame trial(trial_game("local played; function game.play() played = true end "
                            "function game.moves() return { played and 'wait' or 'roll' } end"),
                 json("{}"), 2);
  trial.act(0, Action{"roll"});
  EXPECT_THAT(trial.game->actions(Seat{0}), ElementsAre("roll"));
}

TEST(Script, MayHaveNothingToShow) {
  EXPECT_EQ(
      trial_game("function game.setup() return {} end function game.result() end").json["view"],
      json("{}"));
}

TEST(Script, AllSeatsMayMoveAtOnce) {
  TestGame trial(
      trial_game("game.simultaneous = true; function game.moves(state, _, seat) return "
                 "seat == state.last and {} or { 'wait' } end "
                 "function game.play(state, _, turn) state.last = turn.seat turn.pass() end"),
      json("{}"), 3);
  trial.act(1, Action{"wait"});
  EXPECT_THAT((std::vector{trial.game->awaits(Seat{0}), trial.game->awaits(Seat{1}),
                           trial.game->awaits(Seat{2})}),
              ElementsAre(true, false, true));
  EXPECT_EQ(trial.state()["turn"].integer(), 1);
}

TEST(Script, OneThatCannotBeginIsRefusedWithItsCause) {
  const std::map<std::string, std::string> faults{
      {"if", "trial.lua:6: "},
      {"game.play = nil", "trial.lua: `game.play` must be a function"},
      {"function game.move() end", "`game.move` is none of setup, moves"},
      {"game.titel = 'T'", "`titel` is not a known field"},
      {"game.actions = { roll = 'Roll' }", "`actions` must be a list"},
      {"game.options = { target = { minimum = 1 } }", "`options.target` needs a `default`"},
      {"game.state = { count = 'number' }", "`state.count` must be one of"},
      {"game.state = { count = 'integer' }", "`state.count` must be one of"},
      {"game.statistics = { { statistic = 's', labels = {} } }", "a list of 1 to 100"},
      {"game.actions = {} for i = 1, 101 do game.actions[i] = 'a' .. i end", "over 100 entries"},
      {"game.events = { hit = '{the-victim:seat}' }", "a field called `the-victim`"},
      {"game.actions = { { action = 'roll', arguments = { at = 'Seat' } } } "
       "function game.moves() return { { action = 'roll', at = 3 } } end",
       "`at` must be a seat, from 1 to 2"},
      {"function game.result() return {} end", "over before it has begun"},
      {"game.strategies = { 'careful' }", "`strategies[1].choose` must be a function"},
      {"game.sides = 101", "from 2 to 100"},
      {"game.events = { won = 'Won.' }", "every table has already"},
      {"function game.moves() return {} end", "trial.lua:5: `moves`: there is no move"},
      {"function game.moves() return { 'fly' } end", "`actions` does not list \"fly\""},
      {"function game.moves() return { { action = 'roll', hold = {} } } end",
       "not among its `arguments`"},
      {"function game.setup(seats) return { count = 8 // (8 - seats) } end",
       "trial.lua:5: attempt to divide by zero"},
      {"function game.result() return { winners = { 3 } } end", "`winners` must be seats"},
      {"function game.result() return { scores = { 3 } } end", "one for each seat"}};
  for (const auto& [more, told] : faults)
    EXPECT_THAT(failure_of([&] { trial_game(more); }), HasSubstr(told));
  EXPECT_THAT(failure_of([] { scripted_type("trial", "local game = {}"); }),
              HasSubstr("must end with `return game`"));
  EXPECT_THAT(failure_of([] { scripted_type("my game", trial_script("")); }),
              HasSubstr("rename the file"));
}

std::string checked(const std::string& more, CheckPlan plan = {.games = 6}) {
  std::string report;
  const std::string fault = failure_of([&] { report = check_game(trial_game(more), plan); });
  return report.empty() ? fault : report;
}

TEST(CheckGame, NamesTheLineTheSeedAndTheMovesAndTheSeedRepeatsIt) {
  const std::string late =
      "function game.result(state) return state.count == 2 and state.scores[1] end";
  const std::string told = checked(late);
  EXPECT_THAT(told,
              testing::ContainsRegex("^trial.lua:5: attempt to index a nil value.*--seed 1, for 2 "
                                     "seats.*1. seat 1: roll +Seat 1 rolls a.*2. seat 2: roll\n"));
  EXPECT_EQ(checked(late, {.seed = 1}), told);
}

TEST(CheckGame, NamesAGameThatDoesNotEnd) {
  EXPECT_THAT(checked("function game.result() end"),
              StartsWith("trial.lua: the game does not end: after 10,000 turns"));
}

TEST(CheckGame, NamesWhatIsKeptOutsideTheState) {
  const std::map<std::string, std::string> leaks{
      {"local pot = 0; function game.play(state) pot = pot + 1; state.count = 3 end",
       "`play`: it changes `pot`"},
      {"local seen = { {} }; local function note() seen[1].a = 1 end function game.moves() note() "
       "return { 'roll' } end",
       "it changes `seen`"},
      {"function game.play(state) total = 1; state.count = 3 end", "it changes `total`"},
      {"function game.play(state) game.last = 1; state.count = 3 end", "it changes `game.last`"}};
  for (const auto& [more, told] : leaks)
    EXPECT_THAT(checked(more), testing::AllOf(StartsWith("trial.lua:5: "), HasSubstr(told)));
}

TEST(CheckGame, NamesAStrategyThatChoosesWhatIsNotListed) {
  EXPECT_THAT(checked("function game.moves() return { 'roll', 'roll' } end game.strategies = { { "
                      "strategy = 'odd', choose = function() return 'wait' end } }"),
              StartsWith("trial.lua:5: `choose`: it must return one of the moves"));
}

TEST(CheckGame, WarnsOfWhatNeverShows) {
  EXPECT_THAT(checked("game.view = { facts = { ['state.cuont'] = 'Count' } }"),
              testing::ContainsRegex("`wait` was never legal.*`state.cuont`, which never had a "
                                     "value.*OK: trial.lua played 6 games"));
  EXPECT_THAT(checked("game.view = { bid = 'state.bdi' }"), HasSubstr("`state.bdi`, which never"));
  const std::string warning = "seat 2 never had a move";
  EXPECT_THAT(checked("function game.play(state) state.count = 3 end"), HasSubstr(warning));
  EXPECT_THAT(checked(""), testing::Not(HasSubstr(warning)));
}

}  // namespace
}  // namespace dicehall
