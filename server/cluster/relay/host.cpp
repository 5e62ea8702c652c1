#include "server/cluster/relay/host.hpp"

#include <utility>

namespace dicehall::cluster {

void Host::receive(const Packet& packet, Moment now) {
  const NodeId from = packet.from;
  if (const auto known = gateways_.find(from); known != gateways_.end()) {
    if (packet.tunnel < known->second.tunnel.number()) return;
    if (packet.tunnel > known->second.tunnel.number()) end_tunnel(from);
  }
  if (packet.count == Packet::cut && !gateways_.contains(from)) return;
  if (!gateways_.contains(from)) {
    gateways_.emplace(
        from, RemoteGateway{Tunnel(sink_, from, Packet::Side::gateway, packet.tunnel, now)});
  }
  RemoteGateway& gateway = gateways_.at(from);
  if (!open_ || !gateway.tunnel.accept(packet, now)) {
    end_tunnel(from);
    return;
  }
  for (const Frame& frame : packet.frames) {
    if (handle(gateway, frame)) continue;
    end_tunnel(from);
    return;
  }
}

bool Host::handle(RemoteGateway& gateway, const Frame& frame) {
  const auto known = gateway.clients.find(frame.connection);
  if (known == gateway.clients.end()) {
    auto info = frame.kind == Frame::Kind::connect ? read_client_info(frame.text) : std::nullopt;
    if (!info) return false;
    const ConnectionId id{++last_id_};
    gateway.clients[frame.connection] = id;
    clients_[id] = {&gateway, frame.connection};
    hall_.connect(id, std::move(*info));
    return true;
  }
  const ConnectionId id = known->second;
  Client& client = clients_.at(id);
  switch (frame.kind) {
    case Frame::Kind::request:
      if (client.paused) {
        client.waiting.emplace_back(frame.text);
      } else {
        client.paused = !hall_.receive(id, frame.text);
      }
      return true;
    case Frame::Kind::drained:
      hall_.drained(id);
      return true;
    case Frame::Kind::out_of_guesses:
      hall_.use_up_guesses(id);
      return true;
    case Frame::Kind::disconnect:
      gateway.clients.erase(frame.connection);
      clients_.erase(id);
      hall_.disconnect(id);
      return true;
    default:
      return false;
  }
}

bool Host::serve_waiting() {
  const auto resumed = std::exchange(resumed_, {});
  for (const ConnectionId id : resumed) {
    const auto found = clients_.find(id);
    if (found == clients_.end()) continue;
    Client& client = found->second;
    for (client.paused = false; !client.paused && !client.waiting.empty();
         client.waiting.pop_front()) {
      client.paused = !hall_.receive(id, client.waiting.front());
    }
  }
  return !resumed.empty();
}

void Host::flush() {
  for (auto& [node, gateway] : gateways_) gateway.tunnel.flush();
}

void Host::beat(Moment silent_since) {
  std::vector<NodeId> silent;
  for (auto& [node, gateway] : gateways_) {
    if (gateway.tunnel.last_heard() < silent_since) silent.push_back(node);
    gateway.tunnel.beat();
  }
  for (const NodeId node : silent) end_tunnel(node);
}

void Host::set_open(bool open) {
  open_ = open;
  while (!open_ && !gateways_.empty()) end_tunnel(gateways_.begin()->first);
}

void Host::end_tunnel(NodeId node) {
  auto ended = gateways_.extract(node);
  ended.mapped().tunnel.cut();
  for (const auto& [at_gateway, id] : ended.mapped().clients) clients_.erase(id);
  for (const auto& [at_gateway, id] : ended.mapped().clients) hall_.disconnect(id);
}

void Host::send(ConnectionId to, std::string_view text, Pace pace) {
  tell_gateway(to, {.kind = Frame::Kind::message, .text = text, .pace = pace});
}

void Host::report_when_drained(ConnectionId connection) {
  tell_gateway(connection, {Frame::Kind::report_when_drained});
}

void Host::expel(ConnectionId connection, std::string_view reason) {
  tell_gateway(connection, {.kind = Frame::Kind::expel, .text = reason});
}

void Host::answered(ConnectionId connection, RequestId re) {
  tell_gateway(connection, {.kind = Frame::Kind::answered, .id = re});
}

void Host::signed_in(ConnectionId connection, const SignIn& player) {
  tell_gateway(connection, {.kind = Frame::Kind::signed_in, .text = write_sign_in(player)});
}

void Host::hears(ConnectionId connection, TableId table, bool does) {
  tell_gateway(connection, {.kind = does ? Frame::Kind::hears : Frame::Kind::hears_no_more,
                            .text = table.to_string()});
}

void Host::tell_gateway(ConnectionId client, Frame frame) {
  const auto found = clients_.find(client);
  if (found == clients_.end()) return;
  frame.connection = found->second.at_gateway;
  found->second.gateway->tunnel.send(frame);
}

}  // namespace dicehall::cluster
