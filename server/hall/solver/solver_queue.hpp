#pragma once

#include <deque>
#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/games/solution.hpp"
#include "server/hall/async/async.hpp"

namespace dicehall {

/// Work for another thread. It touches nothing that the hall uses meanwhile.
using Job = std::function<void(const std::atomic<bool>& cancelled)>;

/// Queues what is too slow for the game thread, and keeps the solutions most recently used.
class SolverQueue {
 public:
  static constexpr std::size_t max_solutions = 64;
  using Solved = std::shared_ptr<const Solution>;

  /// Null if it is not at hand.
  Solved find(const std::string& key);
  /// `done` is called later, and never from within this call.
  void solve(const Puzzle& puzzle, std::function<void(const Solved&)> done);
  Async<Solved> solution(const Puzzle& puzzle);
  Async<> run(Job job);
  std::size_t backlog() const { return queue_.size(); }

  /// The next job, unless the last is still out.
  std::optional<Job> take_job();
  void job_done();

 private:
  struct Queued {
    Job job;
    std::function<void()> done;
  };

  void keep(const std::string& key, const Solved& solution);

  std::deque<Queued> queue_;
  bool job_is_out_ = false;
  std::unordered_map<std::string, std::vector<std::function<void(const Solved&)>>> waiting_;
  std::list<std::pair<std::string, Solved>> solutions_;  ///< The most recently used first.
};

}  // namespace dicehall
