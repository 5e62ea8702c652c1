// A Gateway's tunnels, and the way of a request.

#include "server/cluster/gateway.hpp"

#include <algorithm>
#include <utility>

namespace dicehall::cluster {

void Gateway::connect(ConnectionId connection, Caller caller) {
  clients_[connection] = {.id = connection, .caller = std::move(caller)};
}

bool Gateway::receive(ConnectionId connection, std::string_view text) {
  Client& client = clients_.at(connection);
  client.held = Parcel::read(text, client.caller, around_.settings.request_depth());
  try {
    client.requests.spend(around_.settings.request_rate(),
                          Time(std::chrono::floor<Duration>(now_.time_since_epoch())));
  } catch (const Refusal& refusal) {
    client.refusal = refusal;
  }
  try_to_send(client);
  return !client.held;
}

/// Different nodes would answer in any order, so most requests wait for those before them.
void Gateway::try_to_send(Client& client) {
  constexpr std::size_t max_unanswered = 256;
  const Subject& subject = client.held->subject;
  if (!client.unanswered.empty() && (!client.held->overlaps || !client.unanswered.back().overlaps ||
                                     client.unanswered.size() >= max_unanswered)) {
    return;
  }
  const auto* heard =
      subject.kind == Subject::Kind::table ? client.hearings.find(subject.table) : nullptr;
  if (client.refusal || subject.kind == Subject::Kind::none) {
    send_held(client, around_.post.self());
  } else if (heard != nullptr) {
    send_held(client, heard->state == Hearings::Hearing::State::live ? std::optional(heard->node)
                                                                     : std::nullopt);
  } else {
    client.locating = true;
    around_.locate(subject, [this, connection = client.id](std::optional<NodeId> node) {
      Client* waiting = find(connection);
      if (waiting == nullptr) return;
      waiting->locating = false;
      send_held(*waiting, node);
      around_.clients.resume(connection);
    });
  }
}

void Gateway::send_held(Client& client, std::optional<NodeId> node) {
  const Parcel parcel = std::exchange(client.held, {}).value();
  if (!node || client.refusal) {
    refuse(client, parcel.id, std::exchange(client.refusal, {}).value_or(out_of_reach()));
    return;
  }
  Tunnel& tunnel = visit(client, *node);
  if (*node != around_.post.self()) {
    ++counts_.relayed;
    if (around_.hall().is_out_of_guesses(client.caller.address))
      tunnel.send({Frame::Kind::out_of_guesses, client.id});
  }
  tunnel.send({Frame::Kind::request, client.id, parcel.text});
  client.unanswered.push_back({*node, parcel.id, parcel.overlaps});
  client.entering = parcel.subject.table;
  client.since = parcel.since;
}

void Gateway::proceed(Client& client) {
  if (!client.held || client.locating) return;
  try_to_send(client);
  if (!client.held) around_.clients.resume(client.id);
}

void Gateway::refuse(const Client& client, RequestId id, const Refusal& refusal) {
  ++counts_.refusals.at(static_cast<std::size_t>(refusal.code()));
  around_.clients.send(client.id, refusal.to_message(id), Pace::prompt);
}

void Gateway::drained(ConnectionId connection) {
  Client* client = find(connection);
  if (client == nullptr) return;
  for (const NodeId node : std::exchange(client->awaiting_drain, {}))
    tunnels_.at(node).send({Frame::Kind::drained, connection});
}

void Gateway::disconnect(ConnectionId connection) {
  for (const NodeId node : clients_.at(connection).hosts)
    tunnels_.at(node).send({Frame::Kind::disconnect, connection});
  clients_.erase(connection);
  unsettled_.erase(connection);
}

bool Gateway::has_said_hello(ConnectionId connection) const {
  const auto found = clients_.find(connection);
  return found != clients_.end() && found->second.caller.player;
}

void Gateway::receive(const Envelope& envelope) {
  const auto tunnel = tunnels_.find(envelope.from);
  if (tunnel == tunnels_.end() || tunnel->second.number() != envelope.tunnel) return;
  if (!tunnel->second.accept(envelope, now_)) {
    end_tunnel(envelope.from);
    return;
  }
  for (const Frame& frame : envelope.frames) {
    if (Client* client = find(frame.connection)) handle(*client, envelope.from, frame);
  }
}

void Gateway::flush() {
  for (auto& [node, tunnel] : tunnels_) tunnel.flush();
}

void Gateway::beat(Moment silent_since) {
  std::vector<NodeId> silent;
  for (auto& [node, tunnel] : tunnels_) {
    if (tunnel.last_heard() < silent_since) silent.push_back(node);
    tunnel.beat();
  }
  for (const NodeId node : silent) end_tunnel(node);
  for (const ConnectionId connection : std::exchange(unsettled_, {})) {
    Client& client = clients_.at(connection);
    // Invitations, notices and bans reach it through its own node's hall.
    if (client.caller.player) visit(client, around_.post.self());
    seek_lost_tables(client);
  }
}

void Gateway::keep_only(const std::set<NodeId>& nodes) {
  std::vector<NodeId> gone;
  for (const auto& [node, tunnel] : tunnels_) {
    if (node != around_.post.self() && !nodes.contains(node)) gone.push_back(node);
  }
  for (const NodeId node : gone) end_tunnel(node);
}

void Gateway::add_to(Census& census) const {
  census.relayed = counts_.relayed;
  std::ranges::transform(census.refusals, counts_.refusals, census.refusals.begin(), std::plus());
}

Gateway::Client* Gateway::find(ConnectionId connection) {
  const auto found = clients_.find(connection);
  return found == clients_.end() ? nullptr : &found->second;
}

Tunnel& Gateway::tunnel_to(NodeId node) {
  if (const auto open = tunnels_.find(node); open != tunnels_.end()) return open->second;
  return tunnels_
      .try_emplace(node, around_.post, node, Envelope::Side::host, ++tunnels_opened_, now_)
      .first->second;
}

Tunnel& Gateway::visit(Client& client, NodeId node) {
  Tunnel& tunnel = tunnel_to(node);
  if (std::ranges::count(client.hosts, node) != 0) return tunnel;
  client.hosts.push_back(node);
  client.caller.is_visitor = node != around_.post.self();
  tunnel.send({Frame::Kind::connect, client.id, write_caller(client.caller)});
  return tunnel;
}

void Gateway::end_tunnel(NodeId node) {
  tunnels_.extract(node).mapped().cut();
  for (auto& [id, client] : clients_) {
    if (std::erase(client.hosts, node) == 0) continue;
    std::erase(client.awaiting_drain, node);
    for (const Sent& sent : client.unanswered) {
      if (sent.node == node) refuse(client, sent.id, out_of_reach());
    }
    std::erase_if(client.unanswered, [&](const Sent& sent) { return sent.node == node; });
    client.hearings.lose(node);
    unsettled_.insert(id);
    // It may have been matched without hearing of it. A new `welcome` will tell it.
    if (client.queued_at == node) around_.clients.ask_to_reconnect(id);
    proceed(client);
  }
}

}  // namespace dicehall::cluster
