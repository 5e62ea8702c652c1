#include "server/cluster/host.hpp"

#include <utility>

namespace dicehall::cluster {

void Host::receive(const Envelope& envelope, Moment now) {
  const NodeId from = envelope.from;
  if (const auto known = peers_.find(from); known != peers_.end()) {
    if (envelope.tunnel < known->second.tunnel.number()) return;
    if (envelope.tunnel > known->second.tunnel.number()) end_tunnel(from);
  }
  if (envelope.count == Envelope::cut && !peers_.contains(from)) return;
  if (!peers_.contains(from)) {
    peers_.emplace(from, Peer{Tunnel(post_, from, Envelope::Side::gateway, envelope.tunnel, now)});
  }
  Peer& peer = peers_.at(from);
  if (!open_ || !peer.tunnel.accept(envelope, now)) {
    end_tunnel(from);
    return;
  }
  for (const Frame& frame : envelope.frames) handle(peer, frame);
}

void Host::handle(Peer& peer, const Frame& frame) {
  if (frame.kind == Frame::Kind::connect) {
    const ConnectionId id{++last_id_};
    Caller caller = read_caller(frame.text);
    peer.guests[frame.connection] = id;
    guests_[id] = {&peer, frame.connection, caller.address};
    hall_().connect(id, std::move(caller));
    return;
  }
  const ConnectionId id = peer.guests.at(frame.connection);
  Guest& guest = guests_.at(id);
  switch (frame.kind) {
    case Frame::Kind::request:
      if (guest.paused) {
        guest.waiting.emplace_back(frame.text);
      } else {
        guest.paused = !hall_().receive(id, frame.text);
      }
      return;
    case Frame::Kind::drained:
      hall_().drained(id);
      return;
    case Frame::Kind::out_of_guesses:
      hall_().note_out_of_guesses(guest.address);
      return;
    case Frame::Kind::disconnect:
      peer.guests.erase(frame.connection);
      guests_.erase(id);
      hall_().disconnect(id);
      return;
    default:
      return;
  }
}

void Host::serve_waiting() {
  for (const ConnectionId id : std::exchange(resumed_, {})) {
    const auto found = guests_.find(id);
    if (found == guests_.end()) continue;
    Guest& guest = found->second;
    for (guest.paused = false; !guest.paused && !guest.waiting.empty(); guest.waiting.pop_front()) {
      guest.paused = !hall_().receive(id, guest.waiting.front());
    }
  }
}

void Host::flush() {
  for (auto& [node, peer] : peers_) peer.tunnel.flush();
}

void Host::beat(Moment silent_since) {
  std::vector<NodeId> silent;
  for (auto& [node, peer] : peers_) {
    if (peer.tunnel.last_heard() < silent_since) silent.push_back(node);
    peer.tunnel.beat();
  }
  for (const NodeId node : silent) end_tunnel(node);
}

void Host::set_open(bool open) {
  open_ = open;
  while (!open_ && !peers_.empty()) end_tunnel(peers_.begin()->first);
}

void Host::end_tunnel(NodeId node) {
  auto ended = peers_.extract(node);
  ended.mapped().tunnel.cut();
  for (const auto& [at_gateway, id] : ended.mapped().guests) guests_.erase(id);
  for (const auto& [at_gateway, id] : ended.mapped().guests) hall_().disconnect(id);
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

void Host::tell_gateway(ConnectionId guest, Frame frame) {
  const auto found = guests_.find(guest);
  if (found == guests_.end()) return;
  frame.connection = found->second.at_gateway;
  found->second.peer->tunnel.send(frame);
}

}  // namespace dicehall::cluster
