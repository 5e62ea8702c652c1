#include "server/cluster/io/nats_bus.hpp"

#include <boost/asio/post.hpp>

namespace dicehall::cluster {
namespace {

std::string node_name(NodeId node) {
  return std::to_string(static_cast<std::int64_t>(node));
}

std::optional<Broadcast> read_broadcast(const std::string& text) {
  try {
    const JsonValue json = JsonValue::parse(text);
    return Broadcast{Broadcast::Kind{json["kind"].integer<std::uint8_t>()}, json["player"].text(),
                     json["text"].text()};
  } catch (const JsonError&) {
    return {};
  }
}

std::string write_broadcast(const Broadcast& broadcast) {
  JsonWriter json;
  json.begin_object().field("kind", static_cast<int>(broadcast.kind));
  json.field("player", broadcast.player).field("text", broadcast.text).end_object();
  return json.take();
}

}  // namespace

// The number is the version of what nodes say to each other.
NatsBus::NatsBus(std::vector<NatsServer> servers, const std::string& cluster_name, NodeId self,
                 const Executor& executor, Handlers handlers)
    : prefix_("dicehall.3." + cluster_name + "."),
      handlers_(std::move(handlers)),
      nats_(std::move(servers), subjects(self, executor)) {}

std::vector<NatsSubject> NatsBus::subjects(NodeId self, const Executor& executor) {
  const auto posting = [&](auto handler) {
    return [executor, handler](std::string bytes) {
      asio::post(executor,
                 [handler, bytes = std::move(bytes)]() mutable { handler(std::move(bytes)); });
    };
  };
  // The probes only make the others look into the database.
  return {
      {prefix_ + node_name(self), "",
       posting([this](std::string packet) { handlers_.packet(std::move(packet)); })},
      {prefix_ + "broadcasts", write_broadcast({Broadcast::Kind::orders_changed}),
       posting([this](const std::string& json) {
         if (const auto broadcast = read_broadcast(json)) handlers_.broadcast(*broadcast);
       })},
      {prefix_ + "changes", "",
       posting([this](const std::string& /*nothing*/) { handlers_.changes(); })},
  };
}

void NatsBus::send(NodeId to, std::string_view packet) {
  nats_.publish(prefix_ + node_name(to), packet);
}

void NatsBus::broadcast(const Broadcast& broadcast) {
  nats_.publish(prefix_ + "broadcasts", write_broadcast(broadcast));
}

}  // namespace dicehall::cluster
