#include "server/cluster/exchange.hpp"

#include <boost/asio/post.hpp>

namespace dicehall::cluster {
namespace {

std::string node_name(NodeId node) {
  return std::to_string(static_cast<std::int64_t>(node));
}

Bulletin read_bulletin(const JsonValue& json) {
  return {Bulletin::Kind{json["kind"].integer<std::uint8_t>()}, json["player"].text(),
          json["text"].text()};
}

}  // namespace

// The 1 is the version of what nodes say to each other.
Exchange::Exchange(const std::vector<std::string>& urls, const std::string& hall, NodeId self,
                   Executor executor, Listeners listeners)
    : self_(self),
      subjects_("dicehall.1." + hall + "."),
      listeners_(std::move(listeners)),
      bus_(urls) {
  const auto subscribe = [&](const std::string& subject, auto listener) {
    bus_.subscribe(subjects_ + subject, [executor, listener](std::string bytes) {
      asio::post(executor,
                 [listener, bytes = std::move(bytes)]() mutable { listener(std::move(bytes)); });
    });
  };
  subscribe(node_name(self), [this](std::string envelope) {
    envelopes_.push_back(std::move(envelope));
    listeners_.envelope_waiting();
  });
  subscribe("bulletins", [this](const std::string& json) {
    listeners_.bulletin(read_bulletin(JsonValue::parse(json)));
  });
  subscribe("orphans", [this](const std::string& /*nothing*/) { listeners_.orphans(); });
}

void Exchange::send(NodeId to, std::string envelope) {
  if (to == self_) {
    envelopes_.push_back(std::move(envelope));
  } else {
    bus_.publish(subjects_ + node_name(to), envelope);
  }
}

void Exchange::share(const Bulletin& bulletin) {
  JsonWriter json;
  json.begin_object()
      .field("kind", static_cast<int>(bulletin.kind))
      .field("player", bulletin.player);
  bus_.publish(subjects_ + "bulletins", json.field("text", bulletin.text).end_object().take());
}

}  // namespace dicehall::cluster
