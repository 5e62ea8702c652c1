#include "server/cluster/io/cluster_role.hpp"

#include <spdlog/spdlog.h>

#include "server/cluster/io/nats_bus.hpp"
#include "server/cluster/io/postgres_ownership.hpp"
#include "server/cluster/node/node.hpp"
#include "server/net/driver.hpp"

namespace dicehall::cluster {
namespace {

std::string cluster_name(PostgresStore& store) {
  auto row = store.database().query("SELECT name FROM hall");
  row.next();
  return row.text(0);
}

/// Connects a Node to NATS, PostgreSQL and the clocks.
class ClusterRole final : public Role {
 public:
  ClusterRole(Driver& driver, PostgresStore& store, const std::vector<NatsServer>& nats)
      : bus_(nats, cluster_name(store), NodeId{store.lease().node()}, driver.executor(),
             {.packet = [this](std::string packet) { node_.receive_packet(std::move(packet)); },
              .broadcast = [this](const Broadcast& news) { node().receive_broadcast(news); },
              .changes = [this] { node().receive_news_of_changes(); }}),
        ownership_(store),
        node_({NodeId{store.lease().node()}, store.lease().length(), driver.connections(), bus_,
               ownership_, [&driver] { driver.pump_soon(); }, driver.hall_settings().log},
              driver.hall_settings(), random_bytes, store.recover(), monotonic_time(), started_),
        next_beat_(driver.executor()) {
    beat_after(Duration(1));
  }

  Hall& hall() override { return node_.hall(); }
  ConnectionHandler& connection_handler() override { return node().gateway(); }
  void pump() override { node().pump(); }
  void commit_ended(Moment began, bool succeeded) override {
    node().commit_ended(began, succeeded);
  }
  std::optional<std::string_view> trouble() override {
    const auto with_nats = bus_.trouble();
    return with_nats ? with_nats : node().trouble();
  }
  Counts counts() const override { return node_.counts(); }
  void stop() override { node().leave(); }
  bool has_stopped() const override { return node_.has_left(); }

 private:
  /// The node, with its times set.
  Node& node() {
    node_.set_time(Steady::now());
    node_.hall().set_time(monotonic_time());
    return node_;
  }

  void beat_after(Duration pause) {
    next_beat_.expires_after(pause);
    next_beat_.async_wait([this](SocketError cancelled) {
      if (cancelled) return;
      node().beat();
      beat_after(node_.beat_interval());
    });
  }

  NatsBus bus_;
  PostgresOwnership ownership_;
  const Moment started_ = Steady::now();
  Node node_;
  Timer next_beat_;
};

}  // namespace

MakeRole member_of_cluster(PostgresStore& store, const std::vector<std::string>& nats_urls,
                           const std::string& nats_ca_file) {
  std::vector<NatsServer> nats;
  nats.reserve(nats_urls.size());
  for (const std::string& url : nats_urls) nats.push_back(NatsServer::at(url, nats_ca_file));
  return
      [&store, nats](Driver& driver) { return std::make_unique<ClusterRole>(driver, store, nats); };
}

}  // namespace dicehall::cluster
