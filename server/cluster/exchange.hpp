#pragma once

#include <utility>

#include "server/cluster/bus.hpp"
#include "server/cluster/tunnel.hpp"
#include "server/hall/bulletin.hpp"
#include "server/net/asio.hpp"

namespace dicehall::cluster {

/// The Post, over NATS. What a node sends itself does not leave it.
class Exchange final : public Post {
 public:
  /// Each is called on the game thread.
  struct Listeners {
    std::function<void()> envelope_waiting;
    std::function<void(const Bulletin&)> bulletin;
    std::function<void()> orphans;
  };

  /// `hall` tells this cluster from others on the same NATS.
  Exchange(const std::vector<std::string>& urls, const std::string& hall, NodeId self,
           Executor executor, Listeners listeners);

  NodeId self() const override { return self_; }
  void send(NodeId to, std::string envelope) override;
  void share(const Bulletin& bulletin) override;
  /// Tells the others that there are tables without an owner.
  void announce_orphans() { bus_.publish(subjects_ + "orphans", ""); }

  bool is_connected() const { return bus_.is_connected(); }
  std::vector<std::string> take_envelopes() { return std::exchange(envelopes_, {}); }

 private:
  NodeId self_;
  std::string subjects_;  ///< What they all begin with.
  Listeners listeners_;
  std::vector<std::string> envelopes_;
  Bus bus_;
};

}  // namespace dicehall::cluster
