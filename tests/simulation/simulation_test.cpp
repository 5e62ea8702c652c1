#include "tests/simulation/simulation.hpp"

#include <fmt/format.h>

#include "tests/support/support.hpp"

namespace dicehall::simulation {
namespace {

TEST(Simulation, NoPromiseIsBroken) {
  constexpr std::int64_t actions_per_seed = 2000;
  const std::int64_t wanted =
      number_from_environment("DICEHALL_ACTIONS", SANITIZED ? 4000 : 20'000);
  Totals sum;
  for (auto seed = number_from_environment("DICEHALL_SEED", 1); sum.actions < wanted; ++seed) {
    try {
      const Totals totals = simulate(seed, actions_per_seed);
      sum.actions += totals.actions;
      sum.crashes += totals.crashes;
      sum.failed_commits += totals.failed_commits;
      sum.repeated_requests += totals.repeated_requests;
      sum.catch_ups += totals.catch_ups;
    } catch (const std::exception& failure) {
      FAIL() << "DICEHALL_SEED=" << seed << ": " << failure.what();
    }
  }
  std::cout << fmt::format("{} actions, {} crashes, {} failed commits, {} repeats, {} catch-ups\n",
                           sum.actions, sum.crashes, sum.failed_commits, sum.repeated_requests,
                           sum.catch_ups);
  EXPECT_GT(std::min({sum.crashes, sum.failed_commits, sum.repeated_requests, sum.catch_ups}), 0);
}

}  // namespace
}  // namespace dicehall::simulation
