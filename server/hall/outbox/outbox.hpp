#pragma once

#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "server/hall/async/async.hpp"
#include "server/hall/async/signal.hpp"
#include "server/hall/interface/counts.hpp"
#include "server/hall/interface/transport.hpp"
#include "server/store/store.hpp"

namespace dicehall {

struct Message {
  Text text;
  Facts facts;
  Pace pace = Pace::prompt;

  static Message of(std::string text, Facts facts = {}) {
    return {std::make_shared<const std::string>(std::move(text)), std::move(facts)};
  }
};

/// Who waits for an answer.
struct ReplyTo {
  ConnectionId connection{};
  RequestId id;
  /// Set if it is not the client that asked, but its gateway that wants this table back.
  std::optional<TableId> resubscription;
};

/// Holds all that the hall says until all that it wrote before saying it is on disk.
///
/// One batch is with the journal while the next fills up, which makes the group commit. A batch
/// that fails is kept and offered again, so memory never has to be rolled back.
class Outbox {
 public:
  Outbox(Transport& transport, std::size_t max_queries)
      : transport_(transport), max_queries_(max_queries) {}

  // What goes to the store. It is done on the journal's thread, after all that was written so far,
  // and the coroutine that awaits it goes on in its turn among the messages.

  void write(Record record) { filling_.work.records.push_back(std::move(record)); }

  /// Gives `ask(queries, arguments...)`, or throws `unavailable` or `damaged` if that fails.
  auto query(auto ask, auto... arguments) {
    return operate(filling_.work.queries,
                   [=](Queries& queries) { return std::invoke(ask, queries, arguments...); });
  }

  /// The same for `job(maintenance, arguments...)`.
  auto maintain(auto job, auto... arguments) {
    return operate(filling_.work.maintenance, [=](Maintenance& maintenance) {
      return std::invoke(job, maintenance, arguments...);
    });
  }

  /// Puts off a player's expiry, and keeps their address. Nobody waits for it, and it fails alone.
  void note_seen(const PlayerId& player, std::string address, Time at);

  /// Runs `change` inside the next commit, and again each time that is tried again.
  Async<> settle_ownership(std::function<void()> change);
  /// Waits until all that has been written is durable, and all that has been said is sent.
  Async<> until_sent();

  // What is said.

  void send(ConnectionId to, Message message);
  /// Sends an update that the connection's next answer includes, should that be withdrawn.
  void send_if_unanswered(ConnectionId to, Message message);
  /// For what has just come out of the store, by a coroutine that is having its turn.
  void send_at_once(ConnectionId to, std::string_view text, Pace pace, const Facts& facts);
  /// For what is said in some other way than to a connection.
  void after_commit(std::function<void()> announce);

  /// An answer without text is for a request that is answered in some other way. If the store
  /// fails first, the client gets `unavailable` instead, and `undo` is called.
  void answer(const ReplyTo& to, Message message, std::function<void()> undo = {});
  /// Stands in for an answer that waits for the store.
  void promise_answer(const ReplyTo& to, std::function<void()> undo);
  void refuse(const ReplyTo& to, const Refusal& refusal);
  /// For a refusal that shows nothing of the hall's state, and so need not wait.
  void refuse_at_once(const ReplyTo& to, const Refusal& refusal);

  /// Counts an action, once it is announced.
  void count_action(std::span<const int> faces);
  /// Fills in its part.
  Counts counts() const;

  // The journal's side.

  /// Work for the journal, if there is some and the last has ended. Messages that need no commit
  /// are sent at once.
  const Work* take_work();
  void committed();
  void failed();
  /// After a failure: gives up what was to be written and said. Coroutines are still resumed.
  void drop_uncommitted();

  /// Whether the last commit failed.
  bool is_stalled() const { return stalled_; }
  /// False if it did, or if the journal is too far behind to be given more.
  bool is_available() const;
  /// Why not.
  Refusal unavailability() const;
  bool is_empty() const {
    return !committing_ && filling_.work.is_empty() && filling_.items.empty();
  }

 private:
  struct Outgoing {
    ConnectionId to;
    Message message;
    bool in_reserve = false;
  };

  struct Answer {
    ReplyTo to;
    Message message;
    std::function<void()> undo;
    bool is_promise = false;
  };

  struct Announcement {
    std::function<void()> make;
  };

  /// One operation for all of a batch's, since each costs a sync of the disk.
  struct Sightings final : Operation<Maintenance> {
    void run(Maintenance& maintenance) override {
      maintenance.note_addresses(addresses);
      maintenance.note_seen(players, at);
    }

    std::vector<PlayerId> players;
    std::map<PlayerId, std::string> addresses;
    Time at;
  };

  struct Batch {
    Work work;
    std::shared_ptr<Sightings> sightings;
    std::vector<std::variant<Outgoing, Answer, Announcement, Signal>> items;
    Tally tally;
  };

  /// The batch shares it, since its coroutine may be destroyed while the journal runs it.
  template <class Side, class Function>
  struct Call final : Operation<Side> {
    explicit Call(Function called) : function(std::move(called)) {}
    void run(Side& side) override { result = function(side); }

    Function function;
    std::invoke_result_t<Function, Side&> result{};
  };

  template <class Side, class Function>
  Async<std::invoke_result_t<Function, Side&>> operate(Operations<Side>& batch, Function function) {
    const auto call = std::make_shared<Call<Side, Function>>(std::move(function));
    batch.push_back(call);
    co_await until_sent();
    if (call->met_damage)
      throw Refusal(ErrorCode::damaged, "that part of the server's store is damaged");
    if (call->failure) throw Refusal::unavailable("the server cannot get at that in its store");
    co_return std::move(call->result);
  }

  Message count_refusal(const ReplyTo& to, const Refusal& refusal);
  void deliver(const ReplyTo& to, const Message& answer);
  void release();
  void withdraw_answers(Batch& batch);

  Transport& transport_;
  std::size_t max_queries_;
  Batch filling_;
  Batch sealed_;
  Counts counts_;
  bool committing_ = false;  ///< `sealed_` has not been committed yet.
  bool with_journal_ = false;
  bool stalled_ = false;
};

}  // namespace dicehall
