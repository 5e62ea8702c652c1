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

TEST_F(Greed, TheHousePlaysAnAddressesTablesInTurn) {
  settings.bot_delay = {};
  settings.stored_per_second = 10'000;
  restart_and_return();
  for (int i = 0; i < 20; ++i) {
    create(bob,
           "'game':'slop','lineup':['never','never'],'options':{'toggle':false,'shield':false,"
           "'board':{'snakes':[[94,1],[95,1],[96,1],[97,1],[98,1],[99,1]]}}");
  }
  advance(1s);
  heard(bob);
  advance(4s);
  std::map<std::string, int> moves;
  for (const JsonValue& update : heard(bob)) ++moves[update["table"].text()];
  EXPECT_EQ(moves.size(), 20U);
  for (const auto& [id, count] : moves) EXPECT_LE(count, 5) << id;
}

TEST_F(Greed, CatchUpsAreSlowedForTheirAddressAloneAndHoldUpNoMove) {
  create(ann, "'game':'chuck'");
  for (int i = 0; i < 640; ++i) ask(ann, act("roll"));
  std::vector<Client> readers;
  while (readers.size() < 200) readers.push_back(come_back(bob));
  for (const Client& reader : readers) post(reader, "{'type':'watch','table':$,'since':0}");
  settle();
  advance({});
  const std::size_t at_once = heard(readers.back()).size();
  EXPECT_LT(at_once, 641U);
  const Client far_away = hello("Cy", "elsewhere");
  ask(far_away, "{'type':'watch','table':$,'since':0}");
  advance({});
  EXPECT_EQ(heard(far_away).size(), 640U);
  advance(20ms);
  EXPECT_EQ(outcome(ann, act("roll")), "update");
  advance(5s);
  EXPECT_EQ(at_once + heard(readers.back()).size(), 642U);
}

TEST_F(Greed, ACatchUpThatIsOverdueBarsNobodyFromTheLog) {
  create(ann, "'game':'chuck'");
  for (int i = 0; i < 200; ++i) ask(ann, act("roll"));
  settings.bytes_per_second = 1000;
  restart_and_return();
  const char* from_the_start = "{'type':'watch','table':$,'since':0}";
  ask(bob, from_the_start);
  advance(31s);
  EXPECT_EQ(heard(bob).back()["code"].text(), "rate_limited");
  EXPECT_EQ(outcome(hello("Cy", "elsewhere"), from_the_start), "joined");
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
    matchmaker.add(
        {ConnectionId{i}, {std::to_string(i), "Bot", true}, &built_in_game("slop"), 1500});
  for (const std::uint64_t i : {20'000, 20'001})
    matchmaker.add({ConnectionId{i}, {std::to_string(i)}, &built_in_game("slop"), 1500});
  EXPECT_EQ(matchmaker.take_matches(Time{}).size(), 1U);
  EXPECT_EQ(matchmaker.size(), 20'000U);
}

}  // namespace
}  // namespace dicehall
