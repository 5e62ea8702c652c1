#include "server/cluster/io/nats_bus.hpp"

#include <boost/asio/post.hpp>

namespace dicehall::cluster {
namespace {

/// As released nodes know it.
constexpr const char* broadcast_subject = "bulletins";

std::string node_name(NodeId node) {
  return std::to_string(static_cast<std::int64_t>(node));
}

Broadcast read_broadcast(const JsonValue& json) {
  return {Broadcast::Kind{json["kind"].integer<std::uint8_t>()}, json["player"].text(),
          json["text"].text()};
}

}  // namespace

// The 1 is the version of what nodes say to each other.
NatsBus::NatsBus(const std::vector<std::string>& urls, const std::string& cluster_name, NodeId self,
                 Executor executor, Handlers handlers)
    : prefix_("dicehall.1." + cluster_name + "."), handlers_(std::move(handlers)), nats_(urls) {
  const auto subscribe = [&](const std::string& subject, auto handler) {
    nats_.subscribe(prefix_ + subject, [executor, handler](std::string bytes) {
      asio::post(executor,
                 [handler, bytes = std::move(bytes)]() mutable { handler(std::move(bytes)); });
    });
  };
  subscribe(node_name(self), [this](std::string packet) { handlers_.packet(std::move(packet)); });
  subscribe(broadcast_subject, [this](const std::string& json) {
    handlers_.broadcast(read_broadcast(JsonValue::parse(json)));
  });
  subscribe("orphans", [this](const std::string& /*nothing*/) { handlers_.orphans(); });
}

void NatsBus::send(NodeId to, std::string_view packet) {
  nats_.publish(prefix_ + node_name(to), packet);
}

void NatsBus::broadcast(const Broadcast& broadcast) {
  JsonWriter json;
  json.begin_object().field("kind", static_cast<int>(broadcast.kind));
  json.field("player", broadcast.player).field("text", broadcast.text).end_object();
  nats_.publish(prefix_ + broadcast_subject, json.take());
}

}  // namespace dicehall::cluster
