#pragma once

#include <algorithm>
#include <functional>
#include <thread>

#include "common/reports/win_rates.hpp"
#include "protocol/requests.hpp"

namespace dicehall {

struct ArenaPlan {
  std::string game{default_game};
  std::vector<std::string> strategies;  ///< None is all.
  std::int64_t games = 100'000;         ///< For each pair.
  std::int64_t seed = 1;
  unsigned threads = std::max(1U, std::thread::hardware_concurrency());
  bool alternate_seats = true;
};

/// Plays a two-seat game between each pair of strategies. The result does not depend on the number
/// of threads. Throws BadInput for unknown strategies or bad options.
WinRates run_arena(const ArenaPlan& plan, const std::string& options,
                   const std::function<void(double)>& progress);

}  // namespace dicehall
