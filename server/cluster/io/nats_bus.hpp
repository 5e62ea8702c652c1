#pragma once

#include "server/cluster/io/nats_connection.hpp"
#include "server/cluster/node/bus.hpp"
#include "server/net/asio.hpp"

namespace dicehall::cluster {

class NatsBus final : public Bus {
 public:
  /// Each is called on the game thread.
  struct Handlers {
    std::function<void(std::string)> packet;
    std::function<void(const Broadcast&)> broadcast;
    std::function<void()> changes;
  };

  /// `cluster_name` tells this cluster from others on the same NATS.
  NatsBus(std::vector<NatsServer> servers, const std::string& cluster_name, NodeId self,
          const Executor& executor, Handlers handlers);

  void send(NodeId to, std::string_view packet) override;
  void broadcast(const Broadcast& broadcast) override;
  void announce_changes() override { nats_.publish(prefix_ + "changes", ""); }
  bool is_connected() const override { return !trouble(); }
  std::optional<std::string_view> trouble() const { return nats_.trouble(); }

 private:
  std::vector<NatsSubject> subjects(NodeId self, const Executor& executor);

  std::string prefix_;  ///< Of every subject.
  Handlers handlers_;
  NatsConnection nats_;
};

}  // namespace dicehall::cluster
