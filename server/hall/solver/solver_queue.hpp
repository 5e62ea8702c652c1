#pragma once

#include <list>
#include <optional>
#include <unordered_map>
#include <vector>

#include "server/games/solution.hpp"
#include "server/hall/async/async.hpp"
#include "server/hall/interface/payer.hpp"

namespace dicehall {

/// Work for another thread. It touches nothing that the hall uses meanwhile.
using Job = std::function<void()>;

/// Queues puzzles for the solver's thread, and keeps solutions. Those who wait take turns, by
/// address and then by player, and work that nobody waits for any more is dropped.
class SolverQueue {
 public:
  /// Beside the standard ones, which are all kept.
  static constexpr std::size_t max_solutions = 64;
  using Solved = std::shared_ptr<const Solution>;

  struct Waiter {
    Payer payer;
    std::function<void(const Solved&)> done;
  };

  /// Whoever lets go of it has stopped waiting.
  using Ticket = std::shared_ptr<const Waiter>;

  /// Null if it is not at hand.
  Solved find(const std::string& key);
  /// `done` is called later, and never from within this call.
  [[nodiscard]] Ticket solve(const Puzzle& puzzle, Waiter waiter);
  Async<Solved> solution(const Puzzle& puzzle, Payer payer);
  std::size_t backlog() const { return queue_.size() + (running_ ? 1 : 0); }

  /// The next job, unless the last is still out. That is then cut short if nobody waits for it.
  std::optional<Job> take_job();
  void job_done();
  void cut_short();

 private:
  struct Entry {
    Puzzle puzzle;
    std::vector<std::weak_ptr<const Waiter>> waiters;
    Solved solution;
    std::atomic<bool> is_cancelled = false;

    /// The first who still waits.
    Ticket waiter() const;
  };

  void keep(const Puzzle& puzzle, const Solved& solution);

  std::list<std::shared_ptr<Entry>> queue_;
  std::shared_ptr<Entry> running_;
  std::unordered_map<std::string, std::shared_ptr<Entry>> by_key_;  ///< Of both.
  /// For each address and player, the number of the last job that was theirs.
  std::unordered_map<std::string, std::uint64_t> last_turns_;
  std::uint64_t turns_ = 0;
  std::unordered_map<std::string, Solved> standard_;
  std::list<std::pair<std::string, Solved>> others_;  ///< The most recently used first.
};

}  // namespace dicehall
