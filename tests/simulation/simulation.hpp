#pragma once

#include <cstdint>

namespace dicehall::simulation {

struct Totals {
  std::int64_t actions = 0;
  std::int64_t crashes = 0;
  std::int64_t failed_commits = 0;
  std::int64_t repeated_requests = 0;
  std::int64_t catch_ups = 0;
};

/// Drives a hall with careless clients, a bad network and a bad disk, until it has announced
/// `actions` actions. The seed decides everything. Throws if a promise is broken.
Totals simulate(std::uint64_t seed, std::int64_t actions);

}  // namespace dicehall::simulation
