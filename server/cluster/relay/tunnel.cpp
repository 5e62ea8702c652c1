#include "server/cluster/relay/tunnel.hpp"

namespace dicehall::cluster {

void Tunnel::send(const Frame& frame) {
  // NATS takes 1 MiB in a message unless told otherwise.
  constexpr std::size_t full = 256UL * 1024;
  if (unsent_.size() + frame.text.size() > full) flush();
  unsent_.add(frame);
}

void Tunnel::flush() {
  if (unsent_.size() != 0) beat();
}

void Tunnel::beat() {
  ++heading_.count;
  sink_->send(peer_, unsent_.take(heading_));
}

void Tunnel::cut() {
  heading_.count = Packet::cut;
  sink_->send(peer_, PacketWriter().take(heading_));
}

bool Tunnel::accept(const Packet& packet, Moment now) {
  last_heard_ = now;
  return packet.count == ++received_;
}

}  // namespace dicehall::cluster
