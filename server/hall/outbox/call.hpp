#pragma once

#include <type_traits>

#include "protocol/refusal.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// `function(side)` on another thread, which shares it, since whoever waits may go meanwhile.
template <class Side, class Function>
struct Call final : Operation<Side> {
  using Result = std::invoke_result_t<Function, Side&>;

  explicit Call(Function called) : function(std::move(called)) {}
  void run(Side& side) override { result = function(side); }

  /// Throws `unavailable` or `damaged` if it has failed.
  Result take() {
    if (this->met_damage)
      throw Refusal(ErrorCode::damaged, "that part of the server's store is damaged");
    if (this->failure) throw Refusal::unavailable("the server cannot get at that in its store");
    return std::move(result);
  }

  Function function;
  Result result{};
};

/// Of `function(side, arguments...)`.
template <class Side>
auto make_call(auto function, auto... arguments) {
  const auto bound = [=](Side& side) { return std::invoke(function, side, arguments...); };
  return std::make_shared<Call<Side, std::decay_t<decltype(bound)>>>(bound);
}

}  // namespace dicehall
