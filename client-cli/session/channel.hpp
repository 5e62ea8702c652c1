#pragma once

#include <memory>

#include "client-cli/session/session.hpp"

namespace dicehall::client {

/// What one part of the client has going with the server: its requests, its timers and what it
/// listens for. They all end with the channel, so no handler is called once its owner is gone.
/// A handler may destroy it.
class Channel {
 public:
  struct Handlers {
    /// Gets the `error` of a request that has no handler of its own for it.
    Refused refused = throw_refusal;
    /// After each answer, message and timer.
    std::function<void()> changed = [] {};
  };

  /// With a `table`, it hears only what is about that one.
  explicit Channel(Session& session, std::optional<TableId> table = {});
  Channel(Session& session, std::optional<TableId> table, Handlers handlers);
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  /// After each welcome, and before unanswered requests are sent again.
  void on_online(std::function<void()> handler) { listener_->online = std::move(handler); }
  /// For a message that answers no request.
  template <class Message>
  void on(std::function<void(const Message&)> handler) {
    listener_->by_type[Message::type] = [handler =
                                             guard(std::move(handler))](const JsonValue& message) {
      handler(read_message<Message>(message));
    };
  }

  /// As the session's.
  template <class Answer>
  std::int64_t ask(const Typed auto& request, std::function<void(const Answer&)> answered,
                   const Refused& refused = {}, Patience patience = Patience::waits) {
    return keep(session_.ask<Answer>(request, guard(std::move(answered)),
                                     guard(refused ? refused : refused_), patience));
  }
  void forget(std::int64_t request) { session_.forget(request); }
  bool awaits(std::int64_t request) const { return session_.awaits(request); }
  bool is_settled() const;

  void after(std::chrono::nanoseconds delay, std::function<void()> task);

  /// The handler, for a caller that may outlast the channel.
  template <class... Arguments>
  std::function<void(Arguments...)> guard(std::function<void(Arguments...)> handler) {
    return [alive = std::weak_ptr(changed_), handler = std::move(handler)](Arguments... arguments) {
      if (!alive.expired()) handler(arguments...);
      if (!alive.expired()) (*alive.lock())();
    };
  }

 private:
  std::int64_t keep(std::int64_t request);

  Session& session_;
  Refused refused_;
  std::shared_ptr<std::function<void()>> changed_;  ///< Its guards hold it weakly.
  std::shared_ptr<Session::Listener> listener_;
  std::vector<std::int64_t> requests_;  ///< Some may have been answered.
};

}  // namespace dicehall::client
