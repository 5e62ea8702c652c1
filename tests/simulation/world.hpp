#pragma once

#include "tests/simulation/clients.hpp"

namespace dicehall::simulation {

/// Takes steps of the servers and the clients in turn, with a calm now and then and at the end,
/// until there have been so many actions.
inline Totals play_out(Run& run, Auditor& auditor, Clients& clients, std::int64_t actions,
                       const std::function<void()>& step_servers, Duration time_to_settle) {
  const auto step = [&] {
    step_servers();
    clients.step();
  };
  const auto settle = [&] {
    const Time until = run.now + time_to_settle;
    // Enough for every client to have many turns, however fast time passes.
    for (int steps = 0; steps < 500 || run.now < until; ++steps) step();
  };
  for (std::int64_t steps = 0; auditor.actions() < actions;) {
    run.is_calm = false;
    for (const std::int64_t until = steps + 5000; steps < until; ++steps) step();
    promise(steps < 20'000 + 200 * auditor.actions(), "play goes on");
    run.is_calm = true;
    settle();
    clients.ask_for_signs_of_life();
    settle();
    clients.check_at_rest();
  }
  auditor.check_store();
  return run.totals;
}

}  // namespace dicehall::simulation
