// The way of a request through a Gateway.

#include "server/cluster/relay/gateway.hpp"

#include <algorithm>
#include <utility>

namespace dicehall::cluster {

void Gateway::connect(ConnectionId connection, ClientInfo info) {
  clients_[connection] = {.id = connection, .info = std::move(info)};
}

bool Gateway::receive(ConnectionId connection, std::string_view text) {
  Client& client = clients_.at(connection);
  client.held = {std::string(text)};
  try {
    client.requests.spend(request_rate(around_.settings),
                          Time(std::chrono::floor<Duration>(now_.time_since_epoch())));
  } catch (const Refusal& refusal) {
    client.refusal = refusal;
  }
  if (text.size() > longest_read_at_once) {
    at_the_gate_.add(read_in_turn(client));
  } else {
    read_held(client);
    try_to_send(client);
  }
  return !client.held;
}

void Gateway::read_held(Client& client) const {
  client.held = RoutedRequest::read(std::move(client.held->text), client.info,
                                    around_.settings.request_depth());
}

Async<> Gateway::read_in_turn(Client& asker) {
  const ConnectionId connection = asker.id;
  const Tab tab{asker.info.address, "large at the gateway"};
  asker.is_waiting = true;
  const auto read = [this, connection](std::optional<Refusal> overdue) {
    Client* client = find(connection);
    if (client == nullptr) return;
    client->is_waiting = false;
    if (overdue) client->refusal = std::move(overdue);
    read_held(*client);
    proceed(*client);
  };
  const auto work = [&read](Gate::Pass& /*pass*/) -> Async<> {
    read({});
    co_return;
  };
  try {
    co_await around_.hall.gate().admit(tab, work);
  } catch (const Gate::Overdue& overdue) {
    read(overdue);
  }
}

/// Tables are found all at once, but any other route costs the commit some round trips of its own.
Async<> Gateway::locate_in_turn(Client& asker) {
  const ConnectionId connection = asker.id;
  const Route route = asker.held->route;
  const Tab tab{asker.info.address, "locate"};
  asker.is_waiting = true;
  std::optional<NodeId> node;
  const auto locate = [&](Gate::Pass& /*pass*/) -> Async<> {
    const Signal found;
    around_.locate(route, [&node, found](std::optional<NodeId> owner) {
      node = owner;
      found();
    });
    co_await found;
  };
  std::optional<Refusal> refusal;
  try {
    Gate::Pass none;
    auto locating =
        route.kind == Route::Kind::table ? locate(none) : around_.hall.gate().admit(tab, locate);
    co_await locating;
  } catch (const Gate::Overdue& overdue) {
    refusal = overdue;
  }
  Client* client = find(connection);
  if (client == nullptr) co_return;
  client->is_waiting = false;
  client->refusal = refusal;
  send_held(*client, node);
  around_.clients.resume(connection);
}

/// Different nodes would answer in any order, so most requests wait for those before them.
void Gateway::try_to_send(Client& client) {
  constexpr std::size_t max_unanswered_bytes = 16'384;
  const Route& route = client.held->route;
  std::size_t bytes = client.held->text.size();
  for (const Sent& sent : client.unanswered) bytes += sent.bytes;
  if (!client.unanswered.empty() && (!client.held->overlaps || !client.unanswered.back().overlaps ||
                                     bytes > max_unanswered_bytes)) {
    return;
  }
  const auto heard =
      route.kind == Route::Kind::table ? client.heard.find(route.table) : client.heard.end();
  if (client.refusal || route.kind == Route::Kind::none) {
    send_held(client, around_.sink.self());
  } else if (heard != client.heard.end()) {
    send_held(client, heard->second);
  } else {
    at_the_gate_.add(locate_in_turn(client));
  }
}

void Gateway::send_held(Client& client, std::optional<NodeId> node) {
  const RoutedRequest routed = std::exchange(client.held, {}).value();
  if (!node || silent_.contains(*node) || client.lost.contains(*node) || client.refusal) {
    refuse(client, routed.id, std::exchange(client.refusal, {}).value_or(out_of_reach()));
    return;
  }
  if (routed.route.kind == Route::Kind::queue) client.queued_at = node;
  Tunnel& tunnel = connect_to(client, *node);
  if (*node != around_.sink.self()) {
    ++counts_.relayed;
    if (around_.hall.is_out_of_guesses(client.info))
      tunnel.send({Frame::Kind::out_of_guesses, client.id});
  }
  tunnel.send({Frame::Kind::request, client.id, routed.text});
  client.unanswered.push_back({*node, routed.id, routed.overlaps, routed.text.size()});
}

void Gateway::proceed(Client& client) {
  if (!client.held || client.is_waiting) return;
  try_to_send(client);
  if (!client.held) around_.clients.resume(client.id);
}

void Gateway::refuse(const Client& client, RequestId id, const Refusal& refusal) {
  ++counts_.refusals.at(static_cast<std::size_t>(refusal.code()));
  around_.clients.send(client.id, refusal.to_message(id), Pace::prompt);
}

void Gateway::drained(ConnectionId connection) {
  Client* client = find(connection);
  if (client == nullptr) return;
  for (const NodeId node : std::exchange(client->awaiting_drain, {}))
    tunnels_.at(node).send({Frame::Kind::drained, connection});
}

void Gateway::disconnect(ConnectionId connection) {
  for (const NodeId node : clients_.at(connection).hosts)
    tunnels_.at(node).send({Frame::Kind::disconnect, connection});
  clients_.erase(connection);
  cut_off_.erase(connection);
}

Greeting Gateway::greeting_of(ConnectionId connection) const {
  const auto found = clients_.find(connection);
  if (found == clients_.end()) return Greeting::none;
  if (found->second.info.player) return Greeting::done;
  return found->second.unanswered.empty() ? Greeting::none : Greeting::waiting;
}

void Gateway::add_to(Counts& counts) const {
  counts.relayed = counts_.relayed;
  std::ranges::transform(counts.refusals, counts_.refusals, counts.refusals.begin(), std::plus());
}

Gateway::Client* Gateway::find(ConnectionId connection) {
  const auto found = clients_.find(connection);
  return found == clients_.end() ? nullptr : &found->second;
}

}  // namespace dicehall::cluster
