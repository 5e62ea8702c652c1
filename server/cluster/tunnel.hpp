#pragma once

#include <chrono>

#include "server/cluster/envelope.hpp"

namespace dicehall::cluster {

using Moment = std::chrono::steady_clock::time_point;

/// Carries envelopes between nodes, and from a node to itself, in order but at most once. No call
/// may call back before it returns.
class Post {
 public:
  virtual ~Post() = default;

  virtual NodeId self() const = 0;
  virtual void send(NodeId to, std::string envelope) = 0;
  virtual void share(const Bulletin& bulletin) = 0;
};

/// One end of the link from a gateway to a host. Like a TCP connection, it delivers everything or
/// ends: its envelopes are counted, and an empty one goes at each beat, so that a loss always
/// shows.
class Tunnel {
 public:
  Tunnel(Post& post, NodeId peer, Envelope::Side peer_side, std::uint64_t number, Moment now)
      : post_(&post), peer_(peer), heading_{post.self(), peer_side, number}, last_heard_(now) {}

  std::uint64_t number() const { return heading_.tunnel; }
  Moment last_heard() const { return last_heard_; }

  void send(const Frame& frame);
  /// Posts the frames that have gathered, if any.
  void flush();
  /// Posts an envelope even if it is empty.
  void beat();
  /// Tells the other end that the tunnel has ended. What was not flushed is dropped.
  void cut();

  /// False if an envelope has gone missing, or the other end has cut the tunnel.
  [[nodiscard]] bool accept(const Envelope& envelope, Moment now);

 private:
  Post* post_;
  NodeId peer_;
  Envelope heading_;
  EnvelopeWriter unsent_;
  std::uint64_t received_ = 0;
  Moment last_heard_;
};

}  // namespace dicehall::cluster
