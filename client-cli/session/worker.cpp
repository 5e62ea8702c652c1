#include "client-cli/session/worker.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

namespace dicehall::client {

struct Worker::Desk {
  void serve(Loop& loop) {
    for (std::unique_lock lock(mutex);;) {
      changed.wait(lock, [this] { return is_closed || !waiting.empty(); });
      if (is_closed) return;
      const Job job = std::move(waiting.front());
      waiting.pop_front();
      is_busy = true;
      lock.unlock();
      auto sequel = job();
      lock.lock();
      is_busy = false;
      changed.notify_all();
      if (!is_closed) loop.post(std::move(sequel));
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Job> waiting;
  bool is_busy = false;
  bool is_closed = false;  ///< Once it is, the loop may be gone.
};

Worker::Worker(Loop& loop, std::chrono::milliseconds patience)
    : patience_(patience),
      desk_(std::make_shared<Desk>()),
      thread_([desk = desk_, &loop] { desk->serve(loop); }) {}

Worker::~Worker() {
  std::unique_lock lock(desk_->mutex);
  desk_->is_closed = true;
  desk_->changed.notify_all();
  const bool is_idle = desk_->changed.wait_for(lock, patience_, [this] { return !desk_->is_busy; });
  lock.unlock();
  is_idle ? thread_.join() : thread_.detach();
}

void Worker::run(Job job) {
  const std::scoped_lock lock(desk_->mutex);
  desk_->waiting.push_back(std::move(job));
  desk_->changed.notify_all();
}

}  // namespace dicehall::client
