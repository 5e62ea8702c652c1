#include "server/hall/table/result.hpp"
#include "tests/support/holding_game.hpp"
#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Ending : public TwoPlayers {
 protected:
  /// Ann has seat 0 or 1, which it gives.
  std::int64_t match(const std::string& game) {
    ask(ann, "{'type':'queue','game':'" + game + "'}");
    ask(bob, "{'type':'queue','game':'" + game + "'}");
    advance(10s);
    const JsonValue joined = heard(ann).at(0);
    table = joined["table"].text();
    heard(bob);
    return joined["seat"].integer();
  }

  /// In the last update, and in `joined` before and after a restart.
  void expect_outcome(const JsonValue& last_update, const std::string& expected) {
    EXPECT_EQ(last_update["outcome"], json(expected));
    EXPECT_EQ(ask(bob, watch)["outcome"], json(expected));
    restart_and_return();
    EXPECT_EQ(ask(bob, watch)["outcome"], json(expected));
    EXPECT_THAT(replay_log("log", log()), HasSubstr("OK: "));
  }

  std::vector<std::string> history(const std::string& fields) {
    std::vector<std::string> games;
    for (const JsonValue& game : ask(ann, "{'type':'history'" + fields + "}")["games"].items())
      games.push_back(game["game"].text());
    return games;
  }

  static constexpr const char* one_roll =
      "'game':'slop','options':{'board':{'ladders':[[1,100]]}},'practice':{'dice':[[1]]}";
};

TEST_F(Ending, AWinIsTold) {
  begin_game(one_roll);
  EXPECT_FALSE(ask(bob, watch).find("outcome"));
  expect_outcome(ask(ann, act("roll")), "{'winners':[0],'reason':'finished'}");
}

TEST_F(Ending, AForfeitIsTold) {
  const auto winner = 1 - match("slop");
  ask(ann, leave);
  expect_outcome(heard(bob).at(0),
                 "{'winners':[" + std::to_string(winner) + "],'reason':'forfeited'}");
}

TEST_F(Ending, AClosingIsTold) {
  begin_game();
  ask(connect_operator(), "{'type':'close','table':$}");
  expect_outcome(heard(ann).at(0), "{'winners':[],'reason':'operator'}");
}

TEST_F(Ending, BothLearnTheRatingsEvenTheOneWhoLeftAndSoDoesALateComer) {
  const auto loser = match("slop");
  post(ann, leave);
  settle();
  const JsonValue told = heard(ann).back();
  EXPECT_EQ(heard(bob).back(), told);
  EXPECT_EQ(told["ratings"].items().at(loser),
            json("{'seat':" + std::to_string(loser) + ",'before':1500,'after':1338}"));
  EXPECT_EQ(ask(bob, watch)["ratings"], told["ratings"]);
  restart_and_return();
  EXPECT_EQ(ask(bob, watch)["ratings"], told["ratings"]);
}

TEST_F(Ending, RatingsAreKeptApartAndARequestWithoutAGameMeansSlop) {
  match("pig");
  ask(ann, leave);
  EXPECT_EQ(ask(ann, "{'type':'leaderboard','game':'pig'}")["players"].items().size(), 2U);
  EXPECT_THAT(ask(ann, "{'type':'leaderboard'}")["players"].items(), IsEmpty());
  EXPECT_EQ(ask(bob, "{'type':'queue','game':'pig'}")["rating"].integer(), 1662);
  EXPECT_EQ(ask(ann, "{'type':'queue'}"), json("{'type':'queued','game':'slop','rating':1500}"));
  advance(1min);
  EXPECT_THAT(heard(ann), IsEmpty()) << "those who wait for different games do not meet";
}

TEST_F(Ending, AHistoryWithoutAGameHasNoOtherRatedGame) {
  match("pig");
  ask(ann, leave);
  begin_game(one_roll);
  ask(ann, act("roll"));
  create(ann, "'game':'chuck','seats':1,'options':{'rounds':1}");
  ask(ann, act("roll"));
  EXPECT_THAT(history(""), ElementsAre("chuck", "slop"));
  EXPECT_THAT(history(",'game':'pig'"), ElementsAre("pig"));
  EXPECT_THAT(history(",'all':true"), ElementsAre("chuck", "slop", "pig"));
}

TEST_F(Ending, AGameThatWasClosedIsInTheWholeHistoryAloneAndIsNotRated) {
  match("slop");
  ask(connect_operator(), "{'type':'close','table':$}");
  EXPECT_THAT(history(""), IsEmpty());
  const JsonValue past = ask(ann, "{'type':'history','all':true}")["games"].items().at(0);
  EXPECT_EQ(past["result"].text(), "closed");
  EXPECT_THAT(ask(ann, "{'type':'leaderboard'}")["players"].items(), IsEmpty());
}

TEST_F(Ending, EveryMessageOfATableTellsTheServersTime) {
  const std::int64_t opened = unix_ms(now);
  EXPECT_EQ(create(ann)["at"].integer(), opened);
  advance(7s);
  hall->set_wall_clock(now + 1h);
  const JsonValue joined = ask(bob, join);
  EXPECT_EQ(joined["at"].integer(), opened + 3'607'000);
  EXPECT_EQ(joined["waiting"].items().at(0)["deadline"].integer() - joined["at"].integer(), 60'000);
  EXPECT_EQ(heard(ann).at(0)["at"], joined["at"]);
  EXPECT_THAT(log(), HasSubstr("\"at\":" + std::to_string(opened)));
}

TEST_F(Ending, ALogWithAFalseOutcomeOrOfANewerVersionIsRefused) {
  begin_game(one_roll);
  ask(ann, act("roll"));
  const auto fault_with = [&](const std::string& old, const std::string& changed) {
    std::string text = log();
    text.replace(text.find(with_quotes(old)), old.size(), with_quotes(changed));
    return failure_of([&] { replay_log("log", text); });
  };
  EXPECT_THAT(fault_with("'winners':[0]", "'winners':[1]"), HasSubstr("`outcome.winners[0]` is 1"));
  EXPECT_THAT(fault_with("'format':2", "'format':3"), HasSubstr("`format` is newer"));
  EXPECT_THAT(fault_with("'rules_version':1", "'rules_version':2"),
              HasSubstr("`rules_version` is newer"));
}

TEST(SharedWin, IsADrawInARatedGame) {
  struct Tied : HoldingGame {
    using HoldingGame::HoldingGame;
    bool over() const override { return true; }
    std::vector<Seat> winners() const override { return {Seat{0}, Seat{1}}; }
  };
  const GameType type = HoldingGame::type<Tied>();
  Table table({.type = &type,
               .options = json("{}"),
               .seats = {Occupant{{"a"}}, Occupant{{"b"}}},
               .rated = true},
              "a", {}, {});
  table.time_out(Seat{0}, {});
  EXPECT_THAT(result_of(table, {}).value().seats,
              testing::Each(testing::Field(&record::Result::Share::outcome, "drawn")));
}

}  // namespace
}  // namespace dicehall
