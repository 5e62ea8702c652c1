#pragma once

#include "server/cluster/relay/packet.hpp"
#include "server/hall/interface/peers.hpp"

namespace dicehall::cluster {

/// Carries messages to the other nodes, in order but at most once. No call may wait, or call back
/// before it returns.
class Bus {
 public:
  virtual ~Bus() = default;

  virtual void send(NodeId to, std::string_view packet) = 0;
  virtual void broadcast(const Broadcast& broadcast) = 0;
  /// Tells the others that the store has tables without an owner, or bulletins.
  virtual void announce_changes() = 0;
  virtual bool is_connected() const = 0;
};

}  // namespace dicehall::cluster
