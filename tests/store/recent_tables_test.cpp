#include "server/net/recent_tables.hpp"

#include "tests/support/support.hpp"

namespace dicehall {
namespace {

/// After a thousand moves, one to a commit, that go round the tables.
bool gathers(int tables, int moves_a_second, int interval_ms = 1) {
  RecentTables recent;
  RecentTables::Clock::time_point now;
  for (int move = 0; move < 1000; ++move)
    recent.note({record::Update{TableId{move % tables}}},
                now += Microseconds(1'000'000 / moves_a_second));
  return recent.are_a_crowd(now, std::chrono::milliseconds(interval_ms));
}

TEST(Gathering, AFewTablesNeverWaitHoweverFastTheyPlay) {
  EXPECT_FALSE(gathers(2, 100'000));
  EXPECT_FALSE(gathers(15, 100'000));
}

TEST(Gathering, ManyTablesWaitOnlyWhenSeveralMovesWouldShareACommit) {
  EXPECT_FALSE(gathers(500, 3000));
  EXPECT_TRUE(gathers(500, 5000));
  EXPECT_TRUE(gathers(500, 3000, 2));
  EXPECT_FALSE(gathers(500, 100'000, 0));
}

}  // namespace
}  // namespace dicehall
