#pragma once

#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "server/hall/bulletin.hpp"
#include "server/hall/census.hpp"
#include "server/hall/transport.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// Holds all that the hall says until all that it wrote before saying it is on disk.
///
/// One batch is with the journal while the next fills up, which makes the group commit. A batch
/// that fails is kept and offered again, so memory never has to be rolled back.
class Outbox {
 public:
  Outbox(Transport& transport, std::size_t max_reads)
      : transport_(transport), max_reads_(max_reads) {}

  void write(Record record) { filling_.work.records.push_back(std::move(record)); }
  void send(ConnectionId to, Text text, Pace pace = Pace::prompt);
  /// Sends an update that the connection's next answer includes, should that be withdrawn.
  void send_if_unanswered(ConnectionId to, Text text);

  /// The answer to the request `re`; null if it is answered in some other way. If the store fails
  /// first, the client gets `unavailable` instead, and `undo` is called.
  void answer(ConnectionId to, RequestId re, Text text, std::function<void()> undo = {});
  /// Stands in for an answer that a read will lead to.
  void promise_answer(ConnectionId to, RequestId re, std::function<void()> undo);

  void refuse(ConnectionId to, RequestId re, const Refusal& refusal);
  /// For a refusal that shows nothing of the hall's state, and so need not wait.
  void refuse_at_once(ConnectionId to, RequestId re, const Refusal& refusal);
  void send_unavailable(ConnectionId to, RequestId re);

  void share(Bulletin bulletin) { filling_.items.emplace_back(std::move(bulletin)); }

  /// Counts an action, once it is announced.
  void count_action(std::span<const int> faces);
  /// Fills in its part.
  Census census() const;

  /// Runs `query` on the journal's thread, after everything written so far. Then passes the result
  /// to `done`, on this thread, in its turn among the messages.
  template <class Query, class Done>
  void read(Query query, Done done) {
    const auto result = std::make_shared<std::invoke_result_t<Query, Store&>>();
    filling_.work.reads.emplace_back(
        [result, query = std::move(query)](Store& store) { *result = query(store); });
    filling_.items.emplace_back(
        Callback([result, done = std::move(done)]() mutable { done(std::move(*result)); }));
  }

  /// Work for the journal, if there is some and the last has ended. Messages that need no commit
  /// are sent at once.
  const Work* take_work();
  void committed();
  void failed();
  /// After a failure: gives up what was to be written and said. The reads will still be done.
  void drop_writes();

  /// Whether the last commit failed.
  bool is_stalled() const { return stalled_; }
  /// Whether the journal is too far behind to be given more.
  bool is_full() const;
  bool is_empty() const { return !committing_ && filling_.is_empty(); }

 private:
  struct Message {
    ConnectionId to;
    Text text;
    Pace pace;
    bool in_reserve = false;
  };

  struct Answer {
    ConnectionId to;
    RequestId re;
    Text text;
    std::function<void()> undo;
    bool is_promise = false;
  };

  using Callback = std::function<void()>;

  struct Batch {
    Work work;
    std::vector<std::variant<Message, Answer, Bulletin, Callback>> items;
    Tally tally;

    bool has_work() const { return !work.records.empty() || !work.reads.empty(); }
    bool is_empty() const { return !has_work() && items.empty(); }
  };

  void release();
  void withdraw_answers(Batch& batch);

  Transport& transport_;
  std::size_t max_reads_;
  Batch filling_;
  Batch sealed_;
  Census counts_;
  bool committing_ = false;  ///< `sealed_` has not been committed yet.
  bool with_journal_ = false;
  bool stalled_ = false;
};

}  // namespace dicehall
