// One client's work is slowed down or dropped, and the others' is not.

#include "server/hall/matchmaking/matchmaker.hpp"
#include "tests/support/two_players.hpp"

namespace dicehall {
namespace {

using namespace std::chrono_literals;

class Greed : public TwoPlayers {
 protected:
  static std::string on_a_new_board(int number) {
    return "{'type':'create','game':'slop','bots':['perfect'],'options':{'board':{'ladders':[[" +
           std::to_string(number + 1) + ",99]]}}}";
  }

  std::size_t bytes_heard(const Client& client) {
    std::size_t bytes = 0;
    for (const JsonValue& message : heard(client)) bytes += message.dump().size();
    return bytes;
  }

  /// Commits, but leaves the solver's jobs alone.
  void settle_without_solving() {
    while (!hall->is_settled()) {
      if (const Work* work = hall->take_work()) {
        store->commit(*work);
        hall->committed();
      }
    }
  }
};

TEST_F(Greed, TheHousePlaysOnlySoFastForOneAddressButAtOnceForAPlayerThere) {
  settings.bot_delay = {};
  restart_and_return();
  for (int i = 0; i < 20; ++i) {
    create(bob,
           "'game':'slop','lineup':['never','never'],'options':{'toggle':false,'shield':false,"
           "'board':{'snakes':[[94,1],[95,1],[96,1],[97,1],[98,1],[99,1]]}}");
  }
  advance(2s);
  std::set<std::string> playing;
  for (const JsonValue& update : heard(bob)) playing.insert(update["table"].text());
  EXPECT_EQ(playing.size(), 20U);
  advance(2s);
  EXPECT_THAT(bytes_heard(bob), testing::AllOf(testing::Gt(300'000U), testing::Lt(420'000U)));

  create(ann, "'game':'slop','bots':['never']");
  ask(ann, act("roll"));
  ask(ann, act("keep"));
  advance({});
  EXPECT_EQ(heard(ann).size(), 2U);
}

TEST_F(Greed, CatchUpsAreSlowedForTheirAddressAloneAndHoldUpNoMove) {
  create(ann, "'game':'chuck'");
  for (int i = 0; i < 64; ++i) ask(ann, act("roll"));
  std::vector<Client> readers;
  for (int i = 0; i < 200; ++i)
    post(readers.emplace_back(come_back(bob)), "{'type':'watch','table':$,'since':0}");
  settle();
  EXPECT_EQ(heard(readers.back()).size(), 1U);
  const Client far_away = hello("Cy", "elsewhere");
  ask(far_away, "{'type':'watch','table':$,'since':0}");
  EXPECT_EQ(heard(far_away).size(), 64U);
  EXPECT_EQ(outcome(ann, act("roll")), "update");
  advance(2s);
  EXPECT_EQ(heard(readers.back()).size(), 65U);
}

TEST_F(Greed, RequestsBeyondAnAddressesShareWaitAndAreThenAnswered) {
  begin_game();
  const Client noisy = connect();
  post(noisy, std::string(5'000'000, ' '));
  EXPECT_EQ(outcome(ann, act("roll")), "update");
  EXPECT_THAT(heard(noisy), IsEmpty());
  advance(2s);
  EXPECT_EQ(heard(noisy).at(0)["code"].text(), "bad_json");
}

TEST_F(Greed, AConnectionThatAsksForLittleGoesAheadOfItsGreedyNeighbours) {
  settings.bytes_per_second = 40'000;
  restart_and_return();
  create(ann, "'game':'chuck'");
  for (int i = 0; i < 64; ++i) {
    advance(100ms);
    ask(ann, act("roll"));
  }
  const std::string junk = act(std::string(60'000, 'x'));
  std::vector<Client> greedy;
  greedy.reserve(18);
  for (int i = 0; i < 18; ++i) greedy.push_back(come_back(bob));
  for (int i = 0; i < 18; ++i)
    post(greedy[i], i < 9 ? junk : "{'type':'watch','table':$,'since':0}");
  advance(2s);

  const Client again = connect();
  for (const std::string& request :
       {"{'type':'hello','token':'" + ann.token + "'}",
        std::string("{'type':'join','table':$,'since':63}"), act("roll")}) {
    post(again, request);
    settle();
    advance(100ms);
    ASSERT_EQ(heard(again).size(), request.find("join") == std::string::npos ? 1U : 2U) << request;
  }
}

TEST_F(Greed, NoWaitIsLongerThanThirtySecondsAndWhatWasOverdueLeavesNoDebt) {
  settings.bytes_per_second = 3000;
  restart_and_return();
  advance(2s);
  const Client noisy = connect();
  post(noisy, std::string(200'000, ' '));
  advance(30s);
  EXPECT_EQ(heard(noisy).size(), 1U);
  EXPECT_EQ(outcome(bob, "{'type':'list'}"), "tables");
}

TEST_F(Greed, LiftingTheRateLimitLiftsThePaceOfRequests) {
  settings.requests_per_second = 0;
  restart_and_return();
  post(connect(), std::string(5'000'000, ' '));
  EXPECT_EQ(outcome(bob, "{'type':'list'}"), "tables");
}

TEST_F(Greed, AnAddressOpensOnlySoManyTablesButEachPlayerGetsOne) {
  settings.tables_per_address = 2;
  restart_and_return();
  const char* new_table = "{'type':'create','game':'slop'}";
  create(ann);
  create(ann);
  EXPECT_EQ(outcome(ann, new_table), "too_many_tables");
  EXPECT_EQ(outcome(bob, new_table), "joined");
  const Client far_away = hello("Cy", "elsewhere");
  for (int i = 0; i < 2; ++i) EXPECT_EQ(outcome(far_away, new_table), "joined");
}

TEST_F(Greed, AHostsCompetitionBeyondTheLimitIsRefusedAndNoneIsClosed) {
  settings.tables_per_player = 2;
  restart_and_return();
  std::vector<std::string> outcomes;
  for (int i = 0; i < 3; ++i) {
    const std::string guest = ask(connect(), "{'type':'hello','name':'Guest'}")["player"].dump();
    outcomes.push_back(outcome(
        ann, "{'type':'create','game':'slop','bots':['simple'],'players':[null," + guest + "]}"));
  }
  EXPECT_THAT(outcomes, ElementsAre("joined", "joined", "too_many_tables"));
  EXPECT_EQ(hall->counts().unfinished_tables, 2U);
}

TEST_F(Greed, NoBoardIsSolvedForATableThatHasBeenLeft) {
  for (int i = 0; i < 5; ++i) {
    post(ann, on_a_new_board(i));
    settle_without_solving();
    table = heard(ann).back()["table"].text();
    EXPECT_NE(hall->counts().jobs_waiting, 0U);
    post(ann, leave);
  }
  EXPECT_FALSE(hall->take_job());
}

TEST_F(Greed, ATableKeepsWhatItNeedsToPlayPerfectly) {
  settings.bot_delay = {};
  restart_and_return();
  table = ask(ann, on_a_new_board(97))["table"].text();
  // More than the solver keeps, on boards that are quick to solve.
  for (std::size_t i = 0; i <= SolverQueue::max_solutions; ++i) {
    ask(bob,
        "{'type':'create','game':'slop','bots':['perfect'],'options':{'toggle':false,'board':{'"
        "ladders':[[" +
            std::to_string(i + 1) + ",99]]}}}");
  }
  ask(ann, act("roll"));
  ask(ann, act("keep"));
  for (int action = 0; action < 2; ++action) {
    hall->tick();
    settle_without_solving();
  }
  EXPECT_EQ(heard(ann).size(), 2U);
  EXPECT_EQ(hall->counts().jobs_waiting, 0U);
}

class Solving : public testing::Test {
 protected:
  struct Nothing : Solution {
    Chances chances(const JsonValue& /*state*/) const override { return {}; }
    Chances opening_chances() const override { return {}; }
    bool is_exact() const override { return true; }
    std::shared_ptr<const Policy> policy() const override { return nullptr; }
  };

  void ask(const std::string& key, const Payer& payer, bool is_standard = false) {
    const auto solve = [this, key](const std::atomic<bool>& cancelled) {
      solved.push_back(cancelled ? "cancelled" : key);
      return std::make_shared<Nothing>();
    };
    tickets.push_back(solver.solve({key, solve, is_standard}, {payer, [](const auto&) {}}));
  }

  void solve_all() {
    for (; const auto job = solver.take_job(); solver.job_done()) (*job)();
  }

  SolverQueue solver;
  std::vector<SolverQueue::Ticket> tickets;
  std::vector<std::string> solved;
};

TEST_F(Solving, StandardBoardsGoFirstAndThenAddressesAndPlayersTakeTurns) {
  for (const char* key : {"a1", "a2", "a3"}) ask(key, {"school", "ann"});
  ask("b", {"school", "bob"});
  ask("c", {"home", "cy"});
  ask("standard", {"cafe", "di"}, true);
  solve_all();
  EXPECT_THAT(solved, ElementsAre("standard", "a1", "c", "b", "a2", "a3"));
}

TEST_F(Solving, AStandardBoardOutlastsAnyNumberOfOthers) {
  ask("standard", {}, true);
  for (std::size_t i = 0; i <= SolverQueue::max_solutions; ++i) ask(std::to_string(i), {});
  solve_all();
  EXPECT_TRUE(solver.find("standard"));
}

TEST_F(Solving, AJobThatNobodyWaitsForIsCutShortAndItsResultThrownAway) {
  ask("board", {});
  const auto job = solver.take_job();
  tickets.clear();
  EXPECT_FALSE(solver.take_job());
  ask("board", {});
  (*job)();
  solver.job_done();
  EXPECT_FALSE(solver.find("board"));
  solve_all();
  EXPECT_THAT(solved, ElementsAre("cancelled", "board"));
}

TEST(Matchmaker, FindsThePairsInACrowdOfBotsThatWillNotMeet) {
  Matchmaker matchmaker;
  for (std::uint64_t i = 0; i < 20'000; ++i)
    matchmaker.add({ConnectionId{i}, {std::to_string(i), "Bot", true}, nullptr, 1500});
  for (const std::uint64_t i : {20'000, 20'001})
    matchmaker.add({ConnectionId{i}, {std::to_string(i)}, nullptr, 1500});
  EXPECT_EQ(matchmaker.take_matches(Time{}).size(), 1U);
  EXPECT_EQ(matchmaker.size(), 20'000U);
}

}  // namespace
}  // namespace dicehall
