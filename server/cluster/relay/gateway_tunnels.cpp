// What comes to a Gateway through its tunnels, and what it does when one ends.

#include <algorithm>
#include <utility>

#include "server/cluster/relay/gateway.hpp"

namespace dicehall::cluster {

Tunnel& Gateway::tunnel_to(NodeId node) {
  if (const auto open = tunnels_.find(node); open != tunnels_.end()) return open->second;
  return tunnels_.try_emplace(node, around_.sink, node, Packet::Side::host, ++tunnels_opened_, now_)
      .first->second;
}

Tunnel& Gateway::connect_to(Client& client, NodeId node) {
  Tunnel& tunnel = tunnel_to(node);
  if (std::ranges::count(client.hosts, node) != 0) return tunnel;
  client.hosts.push_back(node);
  client.info.is_remote = node != around_.sink.self();
  tunnel.send({Frame::Kind::connect, client.id, write_client_info(client.info)});
  return tunnel;
}

void Gateway::flush() {
  for (auto& [node, tunnel] : tunnels_) tunnel.flush();
}

void Gateway::receive(const Packet& packet) {
  silent_.erase(packet.from);
  const auto tunnel = tunnels_.find(packet.from);
  if (tunnel == tunnels_.end() || tunnel->second.number() != packet.tunnel) return;
  if (!tunnel->second.accept(packet, now_)) {
    end_tunnel(packet.from);
    return;
  }
  for (const Frame& frame : packet.frames) {
    if (Client* client = find(frame.connection)) handle(*client, packet.from, frame);
  }
}

void Gateway::handle(Client& client, NodeId from, const Frame& frame) {
  switch (frame.kind) {
    case Frame::Kind::message:
      around_.clients.send(client.id, frame.text, frame.pace);
      return;
    case Frame::Kind::answered: {
      const auto sent = std::ranges::find_if(client.unanswered, [&](const Sent& one) {
        return one.node == from && one.id == frame.id;
      });
      if (sent != client.unanswered.end()) client.unanswered.erase(sent);
      proceed(client);
      return;
    }
    case Frame::Kind::report_when_drained:
      if (std::ranges::count(client.hosts, from) == 0) return;
      client.awaiting_drain.push_back(from);
      around_.clients.report_when_drained(client.id);
      return;
    case Frame::Kind::expel:
      around_.clients.expel(client.id, frame.text);
      return;
    case Frame::Kind::signed_in:
      client.info.player = read_sign_in(frame.text);
      // A request that came right behind `hello` was routed as a stranger's.
      if (client.held && !client.is_waiting) read_held(client);
      return;
    case Frame::Kind::hears:
      if (const auto table = TableId::parse(frame.text)) client.heard[*table] = from;
      return;
    case Frame::Kind::hears_no_more:
      if (const auto table = TableId::parse(frame.text)) client.heard.erase(*table);
      return;
    default:
      return;
  }
}

void Gateway::beat(Moment silent_since) {
  for (const auto& [node, tunnel] : tunnels_) {
    if (tunnel.last_heard() < silent_since) silent_.insert(node);
  }
  for (const NodeId node : silent_) {
    // Each keeps a tunnel, so that it is heard from as soon as it is back.
    if (tunnel_to(node).last_heard() < silent_since) end_tunnel(node);
  }
  for (auto& [node, tunnel] : tunnels_) tunnel.beat();
}

void Gateway::keep_only(const std::set<NodeId>& nodes) {
  const auto is_gone = [&](NodeId node) {
    return node != around_.sink.self() && !nodes.contains(node);
  };
  std::vector<NodeId> gone;
  for (const auto& [node, tunnel] : tunnels_) {
    if (is_gone(node)) gone.push_back(node);
  }
  for (const NodeId node : gone) end_tunnel(node);
  std::erase_if(silent_, is_gone);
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
    if (client.listens_to(node, around_.sink.self())) {
      client.lost.insert(node);
      cut_off_.insert(id);
    }
    proceed(client);
  }
}

/// Invitations, notices and bans reach a player through their own node's hall.
bool Gateway::Client::listens_to(NodeId host, NodeId own) const {
  return (host == own && info.player) || queued_at == host ||
         std::ranges::any_of(heard, [host](const auto& table) { return table.second == host; });
}

void Gateway::ask_the_cut_off_to_reconnect(bool is_on_the_bus) {
  for (const ConnectionId id : std::exchange(cut_off_, {})) {
    if (is_on_the_bus || clients_.at(id).lost.contains(around_.sink.self())) {
      around_.clients.ask_to_reconnect(id);
    } else {
      cut_off_.insert(id);
    }
  }
}

void Gateway::ask_all_to_reconnect() {
  for (const auto& [id, client] : clients_) around_.clients.ask_to_reconnect(id);
}

}  // namespace dicehall::cluster
