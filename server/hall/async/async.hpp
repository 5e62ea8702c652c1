#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

// GCC 12 miscompiles `co_await` in a condition, and a lambda or a braced aggregate that is written
// in its operand. Give each of those a name first.

namespace dicehall {
namespace detail {

template <class T>
struct Returned {
  void return_value(T returned) { value.emplace(std::move(returned)); }
  T take() { return std::move(*value); }

  std::optional<T> value;
};

template <>
struct Returned<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// A coroutine of the hall. It needs no executor: it runs from its call until it has to wait, and
/// goes on within the call that ends the wait. Destroying it ends it where it waits.
template <class T = void>
class [[nodiscard]] Async {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle done) noexcept { return done.promise().caller; }
  };

  struct promise_type : detail::Returned<T> {
    Async get_return_object() { return Async(Handle::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr error;
  };

  Async(Async&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Async& operator=(Async&&) = delete;
  ~Async() {
    if (handle_) handle_.destroy();
  }

  bool is_done() const { return handle_.done(); }
  /// Once it is done: what it returned, or else throws what it threw.
  T result() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    return handle_.promise().take();
  }

  bool await_ready() const { return is_done(); }
  void await_suspend(std::coroutine_handle<> caller) { handle_.promise().caller = caller; }
  T await_resume() { return result(); }

 private:
  explicit Async(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace dicehall
