#include "server/hall/workshop.hpp"

#include <algorithm>
#include <utility>

namespace dicehall {

Workshop::Solved Workshop::find(const std::string& key) {
  const auto found = std::ranges::find(solutions_, key, &decltype(solutions_)::value_type::first);
  if (found == solutions_.end()) return nullptr;
  solutions_.splice(solutions_.begin(), solutions_, found);
  return found->second;
}

void Workshop::solve(const Puzzle& puzzle, std::function<void(const Solved&)> done) {
  auto& waiting = waiting_[puzzle.key];
  waiting.push_back(std::move(done));
  if (waiting.size() > 1) return;
  const auto solution = std::make_shared<Solved>(find(puzzle.key));
  run(
      [solution, solve = puzzle.solve](const std::atomic<bool>& cancelled) {
        if (!*solution) *solution = solve(cancelled);
      },
      [this, solution, key = puzzle.key] {
        keep(key, *solution);
        const auto callbacks = waiting_.extract(key);
        for (const auto& callback : callbacks.mapped()) callback(*solution);
      });
}

void Workshop::run(Job job, std::function<void()> done) {
  tasks_.push_back({std::move(job), std::move(done)});
}

std::optional<Job> Workshop::take_job() {
  if (tasks_.empty() || std::exchange(job_is_out_, true)) return {};
  return std::move(tasks_.front().job);
}

void Workshop::job_done() {
  const auto done = std::move(tasks_.front().done);
  tasks_.pop_front();
  job_is_out_ = false;
  done();
}

void Workshop::keep(const std::string& key, const Solved& solution) {
  if (find(key)) return;
  solutions_.emplace_front(key, solution);
  if (solutions_.size() > max_solutions) solutions_.pop_back();
}

}  // namespace dicehall
