#include "server/hall/solver/solver_queue.hpp"
#include "tests/support/two_players.hpp"
#include "tools/replay/replay.hpp"

namespace dicehall {
namespace {

class Competition : public TwoPlayers {
 protected:
  std::string id_of(const Client& client) {
    return ask(connect(), "{'type':'hello','token':'" + client.token + "'}")["player"].dump();
  }

  static constexpr const char* analysis = "{'type':'analysis','table':$}";
  Client teacher = hello("Teacher");
};

TEST_F(Competition, SeatsAreKeptForTheInvitedAcrossARestart) {
  EXPECT_TRUE(
      create(teacher, "'game':'slop','players':[" + id_of(ann) + "," + id_of(bob) + "]")["seat"]
          .is_null());
  EXPECT_EQ(heard(bob).at(0)["by"].text(), "Teacher");
  EXPECT_EQ(outcome(teacher, join), "table_full");
  restart_and_return();
  EXPECT_THAT(ask(connect(), "{'type':'hello','token':'" + bob.token + "'}")["invitations"].texts(),
              ElementsAre(table));
  EXPECT_EQ(ask(bob, join)["seat"].integer(), 1);
  EXPECT_EQ(ask(ann, join)["status"].text(), "playing");
  EXPECT_THAT(replay_log("log", log()), HasSubstr("OK: 2 updates"));
}

TEST_F(Competition, AnInviteeCanCallItOffButASpectatorCannot) {
  create(teacher, "'game':'slop','players':[null," + id_of(ann) + "],'bots':['never']");
  ask(bob, watch);
  ask(bob, leave);
  EXPECT_THAT(heard(teacher), IsEmpty());
  ask(ann, leave);
  EXPECT_EQ(heard(teacher).at(0)["events"].items().at(0)["reason"].text(), "cancelled");
}

TEST_F(Competition, BadListsOfPlayersAreRefused) {
  const std::string known = id_of(ann);
  const std::vector lists{known + ",'nobody'", known + "," + known, known + ",null"};
  for (const std::string& players : lists) {
    EXPECT_THAT(
        ask(teacher, "{'type':'create','game':'slop','players':[" + players + "]}")["message"]
            .text(),
        HasSubstr("`players`"));
  }
}

TEST_F(Competition, ThePerfectBotPlaysTwoSeatsOnlyAndWithoutAHumanDoesNotPause) {
  EXPECT_THAT(
      ask(ann, "{'type':'create','game':'slop','seats':3,'bots':['perfect']}")["message"].text(),
      HasSubstr("only with two seats"));
  create(ann, "'game':'slop','lineup':['perfect','never'],'practice':{'seed':1}");
  advance({});
  EXPECT_EQ(heard(ann).back()["status"].text(), "over");

  const JsonValue review = ask(ann, analysis);
  EXPECT_EQ(review["given_away"].items()[0].real(), 0);
  EXPECT_GT(review["given_away"].items()[1].real(), 0);
  const auto first = [&](const char* field) { return review[field].items()[0].real(); };
  EXPECT_NEAR(first("opening") + first("luck") + review["given_away"].items()[1].real(),
              first("chances"), 1e-5);
}

TEST_F(Competition, SpectatorsButNotPlayersSeeTheChancesOfARunningGame) {
  begin_game();
  EXPECT_EQ(outcome(ann, analysis), "illegal_action");
  EXPECT_NEAR(ask(teacher, analysis)["chances"].items()[0].real(), 0.51267, 1e-5);
  create(ann, "'game':'chuck'");
  EXPECT_EQ(outcome(teacher, analysis), "illegal_action");
}

TEST_F(Competition, ReviewsAreRateLimited) {
  settings.analyses_per_minute = 1;
  restart_and_return();
  create(ann);
  ask(ann, leave);
  EXPECT_EQ(outcome(ann, analysis), "analysis");
  EXPECT_EQ(outcome(ann, analysis), "rate_limited");
}

TEST(SolverQueue, SolvesEachPuzzleOnceAndKeepsOnlyTheLatest) {
  struct Nothing : Solution {
    Chances chances(const JsonValue& /*state*/) const override { return {}; }
    Chances opening_chances() const override { return {}; }
    bool is_exact() const override { return true; }
    std::shared_ptr<const Policy> policy() const override { return nullptr; }
  };
  SolverQueue solver;
  std::size_t solved = 0;
  std::size_t told = 0;
  const auto solve = [&](const std::atomic<bool>&) {
    return ++solved, std::make_shared<Nothing>();
  };
  std::vector<SolverQueue::Ticket> tickets;
  for (std::size_t i = 0; i < 2 * (SolverQueue::max_solutions + 1); ++i) {
    tickets.push_back(
        solver.solve({std::to_string(i / 2), solve}, {{}, [&](const auto&) { ++told; }}));
  }
  while (const auto job = solver.take_job()) {
    (*job)();
    solver.job_done();
  }
  EXPECT_EQ(solved, SolverQueue::max_solutions + 1);
  EXPECT_EQ(told, 2 * solved);
  EXPECT_FALSE(solver.find("0"));
  EXPECT_TRUE(solver.find("1"));
}

}  // namespace
}  // namespace dicehall
