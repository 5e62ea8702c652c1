#include "server/hall/solver/solver_queue.hpp"

#include <algorithm>
#include <utility>

#include "server/hall/async/signal.hpp"

namespace dicehall {

SolverQueue::Solved SolverQueue::find(const std::string& key) {
  const auto found = std::ranges::find(solutions_, key, &decltype(solutions_)::value_type::first);
  if (found == solutions_.end()) return nullptr;
  solutions_.splice(solutions_.begin(), solutions_, found);
  return found->second;
}

void SolverQueue::solve(const Puzzle& puzzle, std::function<void(const Solved&)> done) {
  auto& waiting = waiting_[puzzle.key];
  waiting.push_back(std::move(done));
  if (waiting.size() > 1) return;
  const auto solution = std::make_shared<Solved>(find(puzzle.key));
  queue_.push_back({[solution, solve = puzzle.solve](const std::atomic<bool>& cancelled) {
                      if (!*solution) *solution = solve(cancelled);
                    },
                    [this, solution, key = puzzle.key] {
                      keep(key, *solution);
                      const auto callbacks = waiting_.extract(key);
                      for (const auto& callback : callbacks.mapped()) callback(*solution);
                    }});
}

Async<SolverQueue::Solved> SolverQueue::solution(const Puzzle& puzzle) {
  const auto found = std::make_shared<Solved>();
  const Signal solved;
  solve(puzzle, [found, solved](const Solved& result) {
    *found = result;
    solved();
  });
  co_await solved;
  co_return *found;
}

Async<> SolverQueue::run(Job job) {
  const Signal done;
  queue_.push_back({std::move(job), done});
  co_await done;
}

std::optional<Job> SolverQueue::take_job() {
  if (queue_.empty() || std::exchange(job_is_out_, true)) return {};
  return std::move(queue_.front().job);
}

void SolverQueue::job_done() {
  const auto done = std::move(queue_.front().done);
  queue_.pop_front();
  job_is_out_ = false;
  done();
}

void SolverQueue::keep(const std::string& key, const Solved& solution) {
  if (find(key)) return;
  solutions_.emplace_front(key, solution);
  if (solutions_.size() > max_solutions) solutions_.pop_back();
}

}  // namespace dicehall
