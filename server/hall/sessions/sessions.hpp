#pragma once

#include <set>

#include <boost/unordered/unordered_map.hpp>

#include "server/hall/async/async_group.hpp"
#include "server/hall/interface/connection_handler.hpp"
#include "server/hall/limits/limiter.hpp"
#include "server/hall/outbox/outbox.hpp"
#include "server/hall/sessions/haste.hpp"

namespace dicehall {

/// The hall's side of one connection.
class Session {
 public:
  Session(ConnectionId id, ClientInfo client) : id_(id), client_(std::move(client)) {}

  ConnectionId id() const { return id_; }
  const Address& address() const { return client_.address; }
  bool is_operator() const { return client_.is_operator; }
  const std::optional<SignIn>& player() const { return client_.player; }
  Payer payer() const { return {address(), player() ? player()->id : ""}; }
  /// For a message that follows a change to `player()`.
  std::shared_ptr<const SignIn> sign_in() const {
    return std::make_shared<SignIn>(player().value());
  }
  void follow_the_player() { client_.player.value().follows = true; }
  bool is_being_served() const { return !handler_.is_empty(); }

  Haste& haste() { return haste_; }

  /// Keeps work that later requests do not wait for, until it or the connection ends.
  void add_background_work(Async<> work) { background_.add(std::move(work)); }
  std::size_t background_work() const { return background_.size(); }

 private:
  friend class Sessions;

  ConnectionId id_;
  ClientInfo client_;
  LeakyBucket requests_;
  Haste haste_;
  AsyncGroup handler_;  ///< That of the request which later ones wait for.
  AsyncGroup background_;
  std::optional<Signal> drained_;
};

/// Every connection, whose player each is, and the one request that each is being served.
class Sessions {
 public:
  Sessions(const Environment& environment, Transport& transport, Outbox& outbox)
      : environment_(environment), transport_(transport), outbox_(outbox) {}

  void open(ConnectionId connection, ClientInfo client);
  /// Ends whatever is being done for it.
  void close(ConnectionId connection);
  std::vector<ConnectionId> connections() const;
  Session* find(ConnectionId connection);
  Session& at(ConnectionId connection) { return sessions_.at(connection); }
  void expel(ConnectionId connection, std::string_view reason) {
    transport_.expel(connection, reason);
  }

  void sign_in(Session& session, SignIn player);
  void sign_out(Session& session);
  void rename(const PlayerId& player, const std::string& name);
  /// Expels the player's connections, the remote ones too, and gives them.
  std::vector<ConnectionId> expel_deleted(const PlayerId& player);
  /// A request of theirs may still be on its way from another hall.
  bool is_deleted(const Session& session) const {
    return session.player() && deleted_.contains(session.player()->id);
  }
  /// Those that this hall passes broadcasts to, which leaves out the remote ones.
  const std::set<std::pair<PlayerId, ConnectionId>>& signed_in() const { return signed_in_; }
  std::vector<ConnectionId> connections_of(const PlayerId& player) const;
  /// The first `count` of those who are signed in, after `after`.
  std::vector<PlayerId> players(const PlayerId& after, std::size_t count) const;
  /// Puts off the expiry of a player who is here, and keeps their address.
  void note_seen(Account& player, const Address& address);

  /// Throws a Refusal if it is one too many.
  void count_request(Session& session) const;
  /// Takes the running handler of a request. False if it has to wait, and then so must the next
  /// request, until `Transport::resume`.
  [[nodiscard]] bool serve(Session& session, Async<> handler);
  /// Ends the waiting handler, whose request has been refused meanwhile.
  void cancel_request(Session& session);

  /// Waits until the connection has written all that it was sent.
  Async<> until_drained(Session& session);
  void drained(ConnectionId connection);

 private:
  Async<> resume_after(Async<> handler, ConnectionId connection);

  const Environment& environment_;
  Transport& transport_;
  Outbox& outbox_;
  boost::unordered_map<ConnectionId, Session> sessions_;
  std::set<std::pair<PlayerId, ConnectionId>> signed_in_;
  std::set<std::pair<PlayerId, ConnectionId>> remote_;
  std::set<PlayerId> deleted_;
};

}  // namespace dicehall
