#include "server/hall/sessions/sessions.hpp"

#include <algorithm>

#include "common/containers/pairs.hpp"

namespace dicehall {

void Sessions::open(ConnectionId connection, ClientInfo client) {
  if (client.player)
    (client.is_remote ? remote_ : signed_in_).emplace(client.player->id, connection);
  sessions_.try_emplace(connection, connection, std::move(client));
}

void Sessions::close(ConnectionId connection) {
  sign_out(at(connection));
  sessions_.erase(connection);
}

std::vector<ConnectionId> Sessions::connections() const {
  std::vector<ConnectionId> all;
  all.reserve(sessions_.size());
  for (const auto& [connection, session] : sessions_) all.push_back(connection);
  return all;
}

Session* Sessions::find(ConnectionId connection) {
  const auto found = sessions_.find(connection);
  return found == sessions_.end() ? nullptr : &found->second;
}

void Sessions::sign_in(Session& session, SignIn player) {
  signed_in_.emplace(player.id, session.id());
  session.client_.player = std::move(player);
}

void Sessions::sign_out(Session& session) {
  if (session.player())
    (session.client_.is_remote ? remote_ : signed_in_).erase({session.player()->id, session.id()});
  session.client_.player.reset();
}

void Sessions::rename(const PlayerId& player, const std::string& name) {
  for (const auto* sessions : {&signed_in_, &remote_}) {
    for (const ConnectionId connection : paired_with(*sessions, player))
      at(connection).client_.player->name = name;
  }
}

std::vector<ConnectionId> Sessions::expel_deleted(const PlayerId& player) {
  deleted_.insert(player);
  std::vector<ConnectionId> connections = connections_of(player);
  std::ranges::copy(paired_with(remote_, player), std::back_inserter(connections));
  for (const ConnectionId connection : connections) {
    expel(connection, "the player has been deleted");
    cancel_request(at(connection));
  }
  return connections;
}

std::vector<ConnectionId> Sessions::connections_of(const PlayerId& player) const {
  return paired_with(signed_in_, player);
}

void Sessions::note_seen(Account& player, const Address& address) {
  const Duration life = environment_.settings.shortest_life();
  // Writing it down seldom keeps a reconnection off the disk.
  const bool is_recent = life != Duration{} && environment_.stamp() - player.last_seen < life / 30;
  if (is_recent && player.address == address) return;
  player.last_seen = environment_.stamp();
  outbox_.note_seen(player.id, address, player.last_seen);
}

std::vector<PlayerId> Sessions::players(const PlayerId& after, std::size_t count) const {
  return keys_after(signed_in_, after, count);
}

void Sessions::count_request(Session& session) const {
  session.requests_.spend(request_rate(environment_.settings), environment_.now);
}

bool Sessions::serve(Session& session, Async<> handler) {
  if (handler.is_done()) {
    handler.result();
    return true;
  }
  session.handler_.add(resume_after(std::move(handler), session.id()));
  return false;
}

Async<> Sessions::resume_after(Async<> handler, ConnectionId connection) {
  co_await handler;
  transport_.resume(connection);
}

void Sessions::cancel_request(Session& session) {
  if (session.handler_.is_empty()) return;
  session.handler_.cancel();
  transport_.resume(session.id());
}

Async<> Sessions::until_drained(Session& session) {
  const Signal signal = session.drained_.emplace();
  transport_.report_when_drained(session.id());
  co_await signal;
}

void Sessions::drained(ConnectionId connection) {
  Session* session = find(connection);
  if (session == nullptr) return;
  if (const auto signal = std::exchange(session->drained_, {})) (*signal)();
}

}  // namespace dicehall
