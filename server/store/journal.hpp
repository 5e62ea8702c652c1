#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "server/store/store.hpp"

namespace dicehall {

/// The thread that waits for the disk, so that the game thread never does.
class Journal {
 public:
  /// Hears, on the journal's thread, that a commit has ended, and what it threw if it failed.
  using OnCommitEnded = std::function<void(Committed, std::exception_ptr failure)>;

  Journal(Store& store, OnCommitEnded on_ended);
  /// Finishes a commit that has begun.
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// One at a time. `work` must be left alone until it has ended.
  void commit(const Work& work);

 private:
  void run();
  const Work* wait_for_work();

  Store& store_;
  OnCommitEnded on_ended_;
  std::mutex mutex_;
  std::condition_variable changed_;
  const Work* work_ = nullptr;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace dicehall
