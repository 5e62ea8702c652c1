#pragma once

#include <coroutine>
#include <memory>
#include <utility>

namespace dicehall {

/// Joins a coroutine to a callback: the one awaits it, and a copy is called as the other.
class Signal {
 public:
  struct Wait : std::suspend_always {
    explicit Wait(std::coroutine_handle<>& slot) : waiter(&slot) {}
    ~Wait() { *waiter = {}; }
    void await_suspend(std::coroutine_handle<> coroutine) const { *waiter = coroutine; }

    std::coroutine_handle<>* waiter;
  };

  Wait operator co_await() const { return Wait(*waiter_); }

  /// Resumes the coroutine, unless it has been destroyed meanwhile.
  void operator()() const {
    if (const auto waiter = std::exchange(*waiter_, {})) waiter.resume();
  }

 private:
  std::shared_ptr<std::coroutine_handle<>> waiter_ = std::make_shared<std::coroutine_handle<>>();
};

}  // namespace dicehall
