#pragma once

#include <list>

#include "server/hall/async/async.hpp"

namespace dicehall {

/// Owns coroutines that nobody awaits, until they end or it does. What one of them throws comes
/// out of the call that resumed it.
class AsyncGroup {
 public:
  AsyncGroup() = default;
  ~AsyncGroup() { cancel(); }
  AsyncGroup(const AsyncGroup&) = delete;
  AsyncGroup& operator=(const AsyncGroup&) = delete;

  void add(Async<> work) {
    if (work.is_done()) {
      work.result();
    } else {
      keep(waiting_, std::move(work));
    }
  }

  std::size_t size() const { return waiting_.size(); }
  bool is_empty() const { return waiting_.empty(); }

  /// Not from within one of them.
  void cancel() {
    while (!waiting_.empty()) waiting_.back().destroy();
  }

 private:
  using Handles = std::list<std::coroutine_handle<>>;

  /// A coroutine that is in the list for as long as it lives.
  struct Listed {
    struct promise_type {
      promise_type(Handles& handles, const Async<>& /*work*/)
          : list(handles),
            entry(list.insert(list.end(),
                              std::coroutine_handle<promise_type>::from_promise(*this))) {}
      ~promise_type() { list.erase(entry); }

      Listed get_return_object() { return {}; }
      std::suspend_never initial_suspend() noexcept { return {}; }
      std::suspend_never final_suspend() noexcept { return {}; }
      void return_void() {}
      void unhandled_exception() { throw; }

      Handles& list;
      Handles::iterator entry;
    };
  };

  static Listed keep(Handles& /*handles*/, Async<> work) { co_await work; }

  Handles waiting_;
};

}  // namespace dicehall
