#include "server/net/connections.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "server/hall/interface/settings.hpp"

namespace dicehall {
namespace {

/// How long a peer gets to finish closing, or to hear that it is not admitted.
constexpr auto grace = std::chrono::seconds(2);

bool has_passed(std::chrono::seconds limit, Steady::duration elapsed) {
  return limit.count() != 0 && elapsed >= limit;
}

}  // namespace

std::shared_ptr<Connection> Connections::add(Socket socket, Port port) {
  SocketError ignored;
  const auto peer = IpAddress::parse(socket.remote_endpoint(ignored).address().to_string()).value();
  const ConnectionId id{++last_id_};
  Entry& entry =
      entries_[id] = {.connection = std::make_shared<Connection>(
                          id, std::move(socket), peer.counted(), settings_.max_output_bytes)};
  if (is_among(settings_.trusted_proxies, peer)) entry.proxy = peer;
  // An operator must be able to look into a server that is full.
  if (port == Port::operators) return entry.connection;

  if (!entry.proxy) count_by_address(entry);
  if (entry.admission != Admission::admitted) return entry.connection;
  if (reaches_limit(admitted_, settings_.max_connections)) release_an_idle_one();
  if (reaches_limit(admitted_, settings_.max_connections)) {
    entry.admission = Admission::too_many_in_all;
  } else {
    entry.counted_in_all = true;
    ++admitted_;
  }
  return entry.connection;
}

Connections::Admission Connections::admit(Connection& connection, std::string_view forwarded_for) {
  Entry& entry = entries_.at(connection.id());
  idle_.erase({connection.address(), connection.id()});
  if (!entry.proxy) {
    if (!forwarded_for.empty() && settings_.trusted_proxies.empty() &&
        !std::exchange(warned_of_proxy_, true)) {
      spdlog::warn("{} sent X-Forwarded-For; if it is your proxy, name it in --trusted-proxy",
                   connection.address());
    }
    return entry.admission;
  }
  if (const auto client = forwarded_client(forwarded_for, settings_.trusted_proxies)) {
    connection.set_address(client->counted());
  }
  if (entry.counted_in_all) count_by_address(entry);
  return entry.admission;
}

void Connections::await_next_request(Connection& connection) {
  connection.restart_deadline();
  Entry& entry = entries_.at(connection.id());
  entry.is_silent_since_answer = true;
  // A proxy's next request may be another client's.
  if (const auto proxy = entry.proxy) {
    uncount_by_address(entry);
    connection.set_address(proxy->counted());
  }
  if (entry.counted_in_all) idle_.emplace(connection.address(), connection.id());
}

void Connections::begin_request(Connection& connection) {
  connection.restart_deadline();
  entries_.at(connection.id()).is_silent_since_answer = false;
}

bool Connections::release_an_idle_one() {
  if (idle_.empty()) return false;
  release(entries_.at(idle_.begin()->second));
  return true;
}

void Connections::count_by_address(Entry& entry) {
  const Address& address = entry.connection->address();
  while (reaches_limit(admitted_by_address_[address], settings_.connections_per_address)) {
    const auto idle = idle_.lower_bound({address, ConnectionId{}});
    if (idle == idle_.end() || idle->first != address) {
      entry.admission = Admission::too_many_from_address;
      return;
    }
    release(entries_.at(idle->second));
  }
  entry.counted_by_address = true;
  ++admitted_by_address_[address];
}

void Connections::uncount_by_address(Entry& entry) {
  const Address& address = entry.connection->address();
  if (std::exchange(entry.counted_by_address, false) && --admitted_by_address_.at(address) == 0)
    admitted_by_address_.erase(address);
}

void Connections::release(Entry& entry) {
  entry.connection->abort();
  idle_.erase({entry.connection->address(), entry.connection->id()});
  if (std::exchange(entry.counted_in_all, false)) --admitted_;
  uncount_by_address(entry);
}

void Connections::remove(Connection& connection) {
  release(entries_.at(connection.id()));
  entries_.erase(connection.id());
}

std::size_t Connections::unsent_bytes() const {
  std::size_t bytes = 0;
  for (const auto& [id, entry] : entries_) bytes += entry.connection->unsent_bytes();
  return bytes;
}

void Connections::send(ConnectionId to, std::string_view text, Pace pace) {
  Connection* connection = find(to);
  if (connection == nullptr) return;
  const bool needs_flush = connection->queue(text, pace);
  if (pace != Pace::unhurried) {
    unflushed_.push_back(to);
  } else if (needs_flush) {
    unhurried_.push_back(to);
  }
}

void Connections::report_when_drained(ConnectionId connection) {
  if (Connection* found = find(connection)) {
    found->when_drained([this, connection] { on_drained_(connection); });
  }
}

void Connections::resume(ConnectionId connection) {
  if (Connection* found = find(connection)) found->resume();
}

void Connections::expel(ConnectionId connection, std::string_view reason) {
  if (Connection* found = find(connection)) found->close(CloseCode::policy, reason);
}

void Connections::ask_to_reconnect(ConnectionId connection) {
  if (Connection* found = find(connection))
    found->close(CloseCode::restart, "please connect again");
}

void Connections::flush() {
  for (const ConnectionId id : unflushed_) {
    if (Connection* connection = find(id)) connection->flush();
  }
  unflushed_.clear();
}

void Connections::flush_some_unhurried() {
  for (std::size_t share = 8 + unhurried_.size() / 256; share > 0 && has_unhurried(); --share) {
    if (Connection* connection = find(unhurried_.front())) connection->flush();
    unhurried_.pop_front();
  }
}

void Connections::enforce_deadlines(const ConnectionHandler& handler) {
  limit_output_by_address();
  const auto now = Steady::now();
  for (auto& [id, entry] : entries_) {
    Connection& connection = *entry.connection;
    const auto in_stage = now - connection.stage_began();
    const auto silence = now - connection.last_active();
    if (connection.stage() == Connection::Stage::closing ||
        entry.admission != Admission::admitted) {
      if (in_stage >= grace) connection.abort();
      continue;
    }
    if (entry.is_silent_since_answer) {
      if (has_passed(settings_.idle_for, in_stage)) connection.abort();
      continue;
    }
    if (connection.awaits_http_answer()) continue;
    // Over HTTP, the first activity is a whole request.
    const bool is_http = connection.stage() == Connection::Stage::http;
    const bool awaits_request = is_http && silence == in_stage;
    if (entry.greeting != Greeting::done) entry.greeting = handler.greeting_of(id);
    if (has_passed(settings_.hello_within, in_stage) &&
        (is_http ? awaits_request : entry.greeting == Greeting::none)) {
      connection.close(CloseCode::policy, "no hello in time");
    } else if (has_passed(settings_.drop_after, silence)) {
      connection.close(CloseCode::policy, "silent for too long");
    } else if (has_passed(settings_.ping_after, silence)) {
      connection.ping();
    }
  }
}

/// An address has too many connections for the limit on each to keep it from filling the memory.
void Connections::limit_output_by_address() {
  constexpr std::size_t max_bytes = std::size_t{64} * 1024 * 1024;
  if (settings_.connections_per_address == 0 || settings_.max_output_bytes == 0) return;
  std::vector<Connection*> behind;
  for (auto& [id, entry] : entries_) {
    if (entry.connection->unsent_bytes() != 0) behind.push_back(entry.connection.get());
  }
  std::ranges::sort(behind, {}, &Connection::unsent_bytes);
  std::unordered_map<Address, std::size_t> unsent;
  for (Connection* connection : behind) {
    const std::size_t others = unsent[connection->address()];
    unsent[connection->address()] += connection->unsent_bytes();
    if (others >= max_bytes) connection->abort();
  }
}

void Connections::close_all(CloseCode code, std::string_view reason) {
  for (auto& [id, entry] : entries_) entry.connection->close(code, reason);
}

Connection* Connections::find(ConnectionId id) {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : found->second.connection.get();
}

}  // namespace dicehall
