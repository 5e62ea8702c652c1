#pragma once

#include "server/hall/outbox/outbox.hpp"

namespace dicehall {

/// Asks the store on a thread of its own, so that no commit waits for the answer.
class Reader {
 public:
  Reader(Gate& gate, Outbox& outbox) : gate_(gate), outbox_(outbox) {}

  /// Gives `ask(queries, arguments...)`, or throws `unavailable` or `damaged` if that fails. It
  /// sees all that was written before the call, and perhaps some of what is written while it waits.
  auto query(auto ask, auto... arguments) {
    return read(make_call<Queries>(ask, std::move(arguments)...), true);
  }

  /// For one who has just awaited `Outbox::until_sent`.
  auto query_at_once(auto ask, auto... arguments) {
    return read(make_call<Queries>(ask, std::move(arguments)...), false);
  }

  std::vector<Read> take_reads() { return std::exchange(reads_, {}); }

 private:
  template <class Query>
  Async<typename Query::Result> read(std::shared_ptr<Query> query, bool waits) {
    if (waits) co_await outbox_.until_sent();
    const Signal done;
    reads_.push_back({query, [&gate = gate_, tab = gate_.tab(), done](Microseconds took) {
                        if (tab) gate.charge(*tab, {.reading = took});
                        gate.measure(tab, done);
                      }});
    co_await done;
    co_return query->take();
  }

  Gate& gate_;
  Outbox& outbox_;
  std::vector<Read> reads_;
};

}  // namespace dicehall
