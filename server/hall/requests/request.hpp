#pragma once

#include "protocol/messages.hpp"
#include "server/hall/requests/services.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

/// What a handler returns. It answers its request once, or throws a Refusal.
using Reply = Async<>;

/// One request being served. While its handler waits, so do the connection's later requests.
class Request {
 public:
  Request(Services& services, Session& session)
      : services_(services), session_(session), reply_to_{session.id()} {}

  Services& services() const { return services_; }
  Rooms& rooms() const { return services_.rooms; }
  Limiter& limiter() const { return services_.limiter; }
  Orders& orders() const { return services_.orders; }
  Chronicle& chronicle() const { return services_.chronicle; }
  Outbox& outbox() const { return services_.outbox; }
  const HallSettings& settings() const { return services_.environment.settings; }
  Time now() const { return services_.environment.now; }
  Bytes32 random() const { return services_.environment.random(); }

  Session& session() const { return session_; }
  ConnectionId connection() const { return session_.id(); }
  /// Only after `hello`.
  const Player& player() const { return session_.player().value(); }
  Payer payer() const { return session_.payer(); }
  RequestId id() const { return reply_to_.id; }
  void set_id(RequestId id) { reply_to_.id = id; }

  /// For something that first waits for the next commit. Should that fail, the request is answered
  /// with `unavailable`, and its handler goes no further.
  template <class T>
  Async<T> wait_for(Async<T> step) const {
    if (!step.is_done()) promise_answer();
    return step;
  }

  /// See `Reader::query`.
  auto query(auto ask, auto... arguments) const {
    return wait_for(services_.reader.query(ask, std::move(arguments)...));
  }

  /// See `Outbox::look_up`.
  auto look_up(auto ask, auto... arguments) const {
    return wait_for(outbox().look_up(ask, std::move(arguments)...));
  }

  /// Says whose the work is.
  Tab tab(std::string kind, std::optional<TableId> table, Tab::Sort sort = {}) const;
  /// Awaits `work` once the Gate lets it in, or throws Overdue. An operator need not wait.
  Async<> through_gate(Tab tab, std::function<Async<>()> work);
  /// Gives up the places that it was let in with, before it waits for anything but the store.
  void step_aside() const {
    if (pass_ != nullptr) *pass_ = {};
  }

  /// For work that outlives the handler, and so its places.
  Request detached() const {
    Request copy = *this;
    copy.pass_ = nullptr;
    return copy;
  }

  /// The table's room, from the store if need be. Throws a Refusal if there is none to be had.
  Async<std::reference_wrapper<Room>> room(TableId table) const;

  /// `undo` is called if the answer is withdrawn while the connection is still there.
  void answer(const Typed auto& message, std::shared_ptr<const SignIn> sign_in = {},
              std::function<void(Session&)> undo = {}) const {
    answer(Message::of(message_text(message, id()), std::move(sign_in)), std::move(undo));
  }
  /// Opens an answer to the operator, which `answer` closes and sends.
  JsonWriter begin_answer(std::string_view type) const;
  void answer(JsonWriter& json) const { answer(Message::of(json.end_object().take())); }
  void answer(Message message, std::function<void(Session&)> undo = {}) const;

  void refuse(const Refusal& refusal) const;
  /// Throws `unavailable` unless the outbox takes work. A handler looks at nothing before this.
  void begin();

  /// Turns what the running handler throws into its answer.
  Async<> or_refuse(Reply handler) const;

 private:
  void promise_answer() const;
  std::function<void()> for_session(std::function<void(Session&)> undo) const;

  Services& services_;
  Session& session_;
  ReplyTo reply_to_;
  Gate::Pass* pass_ = nullptr;
  bool has_begun_ = false;
};

/// Throws the Refusal for a table that the store lacks. That is a wrong guess, unless it has
/// expired.
Async<> refuse_unknown_table(Services& services, Payer guesser, TableId table);

/// Throws a Refusal unless a user's text is fit to show to others. A `longest` of zero is any.
void require_plain_text(std::string_view field, std::string_view text, std::size_t longest);

}  // namespace dicehall
