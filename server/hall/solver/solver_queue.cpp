#include "server/hall/solver/solver_queue.hpp"

#include <algorithm>
#include <utility>

#include "server/hall/async/signal.hpp"

namespace dicehall {
namespace {

/// Passes a solver's fault on to whoever uses its work.
class Unsolved final : public Solution {
 public:
  explicit Unsolved(std::string fault) : fault_(std::move(fault)) {}

  Chances chances(const JsonValue& /*state*/) const override { fail(); }
  Chances opening_chances() const override { fail(); }
  bool is_exact() const override { fail(); }
  std::shared_ptr<const Policy> policy() const override { fail(); }

 private:
  [[noreturn]] void fail() const { throw std::runtime_error(fault_); }

  std::string fault_;
};

}  // namespace

SolverQueue::Ticket SolverQueue::Entry::waiter() const {
  for (const auto& waiter : waiters) {
    if (Ticket still_waiting = waiter.lock()) return still_waiting;
  }
  return nullptr;
}

SolverQueue::Solved SolverQueue::find(const std::string& key) {
  if (const auto standard = standard_.find(key); standard != standard_.end())
    return standard->second;
  const auto found = std::ranges::find(others_, key, &decltype(others_)::value_type::first);
  if (found == others_.end()) return nullptr;
  others_.splice(others_.begin(), others_, found);
  return found->second;
}

SolverQueue::Ticket SolverQueue::solve(const Puzzle& puzzle, Waiter waiter) {
  std::shared_ptr<Entry> entry = by_key_[puzzle.key];
  if (!entry || entry->is_cancelled) {
    entry = queue_.emplace_back(std::make_shared<Entry>());
    entry->puzzle = puzzle;
    by_key_[puzzle.key] = entry;
  }
  auto ticket = std::make_shared<const Waiter>(std::move(waiter));
  entry->waiters.emplace_back(ticket);
  return ticket;
}

Async<SolverQueue::Solved> SolverQueue::solution(const Puzzle& puzzle, Payer payer) {
  Solved found = find(puzzle.key);
  if (found) co_return found;
  const Signal solved;
  const Ticket ticket = solve(puzzle, {std::move(payer), [&found, solved](const Solved& result) {
                                         found = result;
                                         solved();
                                       }});
  co_await solved;
  co_return found;
}

std::optional<Job> SolverQueue::take_job() {
  if (running_) {
    if (!running_->waiter()) cut_short();
    return {};
  }
  if (queue_.empty()) return {};
  const auto is_unwanted = [](const std::shared_ptr<Entry>& entry) { return !entry->waiter(); };
  queue_.remove_if(is_unwanted);
  std::erase_if(by_key_, [&](const auto& listed) { return is_unwanted(listed.second); });
  // Standard puzzles are quick, so they go first.
  const auto next = std::ranges::min_element(queue_, {}, [&](const auto& entry) {
    const Ticket waiter = entry->waiter();
    return std::tuple(!entry->puzzle.is_standard, last_turns_[waiter->payer.address],
                      last_turns_[waiter->payer.player]);
  });
  if (next == queue_.end()) return {};
  running_ = *next;
  queue_.erase(next);
  const Ticket waiter = running_->waiter();
  last_turns_[waiter->payer.address] = last_turns_[waiter->payer.player] = ++turns_;
  if (queue_.empty()) last_turns_.clear();
  return [entry = running_] {
    try {
      entry->solution = entry->puzzle.solve(entry->is_cancelled);
    } catch (const std::exception& fault) {
      entry->solution = std::make_shared<Unsolved>(fault.what());
    }
  };
}

void SolverQueue::cut_short() {
  if (running_) running_->is_cancelled = true;
}

void SolverQueue::job_done() {
  const std::shared_ptr<Entry> done = std::exchange(running_, nullptr);
  if (const auto listed = by_key_.find(done->puzzle.key);
      listed != by_key_.end() && listed->second == done)
    by_key_.erase(listed);
  if (done->is_cancelled) return;
  keep(done->puzzle, done->solution);
  for (const auto& waiter : done->waiters) {
    if (const Ticket still_waiting = waiter.lock()) still_waiting->done(done->solution);
  }
}

void SolverQueue::keep(const Puzzle& puzzle, const Solved& solution) {
  if (puzzle.is_standard) {
    standard_[puzzle.key] = solution;
  } else if (!find(puzzle.key)) {
    others_.emplace_front(puzzle.key, solution);
    if (others_.size() > max_solutions) others_.pop_back();
  }
}

}  // namespace dicehall
