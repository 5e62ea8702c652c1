#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace dicehall::client {

/// The one thread on which everything in the client happens.
class Loop {
 public:
  Loop();
  ~Loop();
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;

  /// Runs until `stop`, and returns the status given to it. It may then run again.
  int run();
  void stop(int exit_status);

  /// The one call that another thread may make.
  void post(std::function<void()> task);
  void after(std::chrono::nanoseconds delay, std::function<void()> task);
  /// Calls `handler` each time that the signal arrives.
  void on_signal(int signal, std::function<void()> handler);

  boost::asio::io_context& io() { return *io_; }

 private:
  std::unique_ptr<boost::asio::io_context> io_;
  int exit_status_ = 0;
};

}  // namespace dicehall::client
