#pragma once

#include <chrono>

#include "server/cluster/relay/packet.hpp"

namespace dicehall::cluster {

using Moment = std::chrono::steady_clock::time_point;

/// Carries packets between nodes, and from a node to itself, in order but at most once. No call
/// may call back before it returns.
class PacketSink {
 public:
  virtual ~PacketSink() = default;

  virtual NodeId self() const = 0;
  virtual void send(NodeId to, std::string packet) = 0;
};

/// One end of the link from a gateway to a host. Like a TCP connection, it delivers everything or
/// ends: its packets are counted, and an empty one goes at each beat, so that a loss always
/// shows.
class Tunnel {
 public:
  Tunnel(PacketSink& sink, NodeId peer, Packet::Side peer_side, std::uint64_t number, Moment now)
      : sink_(&sink), peer_(peer), heading_{sink.self(), peer_side, number}, last_heard_(now) {}

  std::uint64_t number() const { return heading_.tunnel; }
  Moment last_heard() const { return last_heard_; }

  void send(const Frame& frame);
  /// Posts the frames that have gathered, if any.
  void flush();
  /// Posts a packet even if it is empty.
  void beat();
  /// Tells the other end that the tunnel has ended. What was not flushed is dropped.
  void cut();

  /// False if a packet has gone missing, or the other end has cut the tunnel.
  [[nodiscard]] bool accept(const Packet& packet, Moment now);

 private:
  PacketSink* sink_;
  NodeId peer_;
  Packet heading_;
  PacketWriter unsent_;
  std::uint64_t received_ = 0;
  Moment last_heard_;
};

}  // namespace dicehall::cluster
