#include "server/store/journal.hpp"

#include <utility>

namespace dicehall {

Journal::Journal(Store& store, OnCommitEnded on_ended)
    : store_(store), on_ended_(std::move(on_ended)), thread_([this] { run(); }) {}

Journal::~Journal() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Journal::commit(const Work& work) {
  {
    const std::scoped_lock lock(mutex_);
    work_ = &work;
  }
  changed_.notify_one();
}

void Journal::run() {
  while (const Work* work = wait_for_work()) {
    Committed committed;
    std::exception_ptr failure;
    try {
      committed = store_.commit(*work);
    } catch (...) {
      failure = std::current_exception();
    }
    on_ended_(std::move(committed), std::move(failure));
  }
}

const Work* Journal::wait_for_work() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return work_ != nullptr || stopping_; });
  return std::exchange(work_, nullptr);
}

}  // namespace dicehall
