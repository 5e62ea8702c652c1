#pragma once

#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "server/hall/interface/counts.hpp"
#include "server/hall/interface/transport.hpp"
#include "server/hall/limits/gate.hpp"
#include "server/hall/outbox/call.hpp"
#include "server/hall/outbox/room_left.hpp"

namespace dicehall {

struct Message {
  Text text;
  Pace pace = Pace::prompt;
  std::shared_ptr<const SignIn> sign_in;  ///< Set if it tells of a change to that.

  static Message of(std::string text, std::shared_ptr<const SignIn> sign_in = {}) {
    return {std::make_shared<const std::string>(std::move(text)), Pace::prompt, std::move(sign_in)};
  }
};

/// Who waits for an answer.
struct ReplyTo {
  ConnectionId connection{};
  RequestId id;
};

/// Holds all that the hall says until all that it wrote before saying it is on disk.
///
/// One batch is with the journal while the next fills up, which makes the group commit. A batch
/// that fails is kept and offered again, so memory never has to be rolled back.
///
/// Whatever goes in is counted for the Gate, so nothing can be written or said unpaid.
class Outbox {
 public:
  Outbox(const HallSettings& settings, Transport& transport, Gate& gate)
      : settings_(settings), transport_(transport), gate_(gate) {}

  // What goes to the store. It is done on the journal's thread, after all that was written so far,
  // and the coroutine that awaits it goes on in its turn among the messages.

  void write(Record record);
  /// So many bytes that were written are no longer kept.
  void note_freed(std::size_t bytes) { gate_.cost().stored -= static_cast<std::int64_t>(bytes); }

  /// Like `Reader::query`, for a few rows found by their key, where nothing may come between the
  /// answer and what is done about it. The commit waits for it.
  auto look_up(auto ask, auto... arguments) {
    return operate(filling_.work.queries, make_call<Queries>(ask, std::move(arguments)...));
  }

  /// The same for `job(maintenance, arguments...)`.
  auto maintain(auto job, auto... arguments) {
    return operate(filling_.work.maintenance, make_call<Maintenance>(job, std::move(arguments)...));
  }

  /// Puts off a player's expiry, and keeps their address. Nobody waits for it, and it fails alone.
  void note_seen(const PlayerId& player, std::string address, Time at);

  /// Runs `change` inside the next commit, and again each time that is tried again.
  Async<> settle_ownership(std::function<void()> change);
  /// Waits until all that has been written is durable, and all that has been said is sent.
  Async<> until_sent();

  // What is said.

  void send(ConnectionId to, Message message);
  /// Unhurried. However many they are, it is one item of the batch.
  void send_to_crowd(std::vector<ConnectionId> to, Message message);
  /// Sends an update that the connection's next answer includes, should that be withdrawn.
  void send_if_unanswered(ConnectionId to, Message message);
  /// For what has just come out of the store, and so has been announced already.
  void send_at_once(ConnectionId to, std::string_view text, Pace pace);
  /// See `Transport::hears`.
  void note_hearing(ConnectionId connection, TableId table, bool does);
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
  void committed(const Committed& commit);
  void failed();
  /// After a failure: gives up what was to be written and said. Coroutines are still resumed.
  void drop_uncommitted();

  /// Whether the last commit failed.
  bool is_stalled() const { return stalled_; }
  RoomLeft room_left() const { return room_left_; }
  /// False if it did, or if the journal is too far behind to be given more.
  bool keeps_up() const;
  bool is_available() const { return keeps_up() && room_left_ != RoomLeft::none; }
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

  struct ToCrowd {
    std::vector<ConnectionId> to;
    Message message;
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

  struct Turn {
    Signal signal;
    std::optional<Tab> tab;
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
    std::vector<std::variant<Outgoing, ToCrowd, Answer, Announcement, Turn>> items;
    /// Who pays for each record but the updates, which go in all at once, and for each operation.
    std::vector<std::optional<Tab>> writers;
    std::map<const void*, Tab> askers;
    Tally tally;
  };

  template <class Side, class Job>
  Async<typename Job::Result> operate(Operations<Side>& batch, std::shared_ptr<Job> call) {
    batch.push_back(call);
    if (gate_.tab()) filling_.askers.emplace(batch.back().get(), *gate_.tab());
    co_await until_sent();
    co_return call->take();
  }

  void charge_for(const Committed& commit);
  void count_sent(std::string_view text, Pace pace);
  Message count_refusal(const ReplyTo& to, const Refusal& refusal);
  void transmit(ConnectionId to, const Message& message);
  void deliver(const ReplyTo& to, const Message& answer);
  void release();
  void withdraw_answers(Batch& batch);

  const HallSettings& settings_;
  Transport& transport_;
  Gate& gate_;
  Batch filling_;
  Batch sealed_;
  Counts counts_;
  bool committing_ = false;  ///< `sealed_` has not been committed yet.
  bool with_journal_ = false;
  bool stalled_ = false;
  RoomLeft room_left_ = RoomLeft::enough;
};

}  // namespace dicehall
