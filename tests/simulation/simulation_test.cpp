#include "tests/simulation/simulation.hpp"

#include "tests/support/support.hpp"

namespace dicehall::simulation {
namespace {

/// A run that has missed one of the `occurrences` has shown nothing about it, so it goes on.
void expect_no_broken_promise(Totals (*simulate)(std::uint64_t, std::int64_t),
                              std::vector<std::string> occurrences) {
  constexpr std::int64_t actions_per_seed = 2000;
  const std::int64_t wanted =
      number_from_environment("DICEHALL_ACTIONS", SANITIZED ? 4000 : 20'000);
  const std::int64_t most = wanted + 10 * actions_per_seed;
  occurrences.insert(occurrences.end(), {"crashes",
                                         "failed commits",
                                         "repeated actions",
                                         "catch-ups",
                                         "matches",
                                         "ratings",
                                         "rematches",
                                         "picks",
                                         "pauses of a game",
                                         "seats taken by a host",
                                         "links",
                                         "logins",
                                         "bans",
                                         "deletes",
                                         "expulsions",
                                         "reports",
                                         "mutes",
                                         "lines of chat",
                                         "renamings",
                                         "tournament games",
                                         "finished tournaments",
                                         "slow reads",
                                         "slow requests",
                                         "cups",
                                         "tables seen over other cups"});
  Totals sum;
  for (auto seed = number_from_environment("DICEHALL_SEED", 1);
       sum["actions"] < (occurrences.empty() ? wanted : most); ++seed) {
    try {
      for (const auto& [kind, count] : simulate(seed, actions_per_seed)) sum[kind] += count;
    } catch (const std::exception& failure) {
      FAIL() << "DICEHALL_SEED=" << seed << ": " << failure.what();
    }
    std::erase_if(occurrences, [&](const std::string& kind) { return sum[kind] > 0; });
  }
  for (const auto& [kind, count] : sum) std::cout << count << ' ' << kind << '\n';
  EXPECT_THAT(occurrences, IsEmpty()) << "These never happened.";
}

TEST(Simulation, NoPromiseIsBroken) {
  expect_no_broken_promise(simulate_a_hall,
                           {"unbans", "long pauses", "shortages of room", "overdue requests"});
}

TEST(ClusterSimulation, NoPromiseIsBroken) {
  expect_no_broken_promise(simulate_a_cluster,
                           {"lost messages", "late messages", "takeovers", "freezes", "stops",
                            "losses of the bus", "requests to reconnect"});
}

TEST(ClusterSimulation, ASeedRepeatsItsRun) {
  EXPECT_EQ(simulate_a_cluster(7, 200), simulate_a_cluster(7, 200));
}

}  // namespace
}  // namespace dicehall::simulation
