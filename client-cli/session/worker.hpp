#pragma once

#include <memory>
#include <thread>

#include "client-cli/net/loop.hpp"

namespace dicehall::client {

/// A thread for work that blocks, so that it holds up no ping, timer or signal.
class Worker {
 public:
  /// Gives what is to be done with its result, on the loop.
  using Job = std::function<std::function<void()>()>;

  /// A job cannot be interrupted. At the end, one that outlasts `patience` is left behind, so it
  /// must own what it uses.
  Worker(Loop& loop, std::chrono::milliseconds patience);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Jobs run one at a time, in order.
  void run(Job job);

 private:
  struct Desk;

  std::chrono::milliseconds patience_;
  std::shared_ptr<Desk> desk_;
  std::thread thread_;
};

}  // namespace dicehall::client
