#include "server/net/connections.hpp"

#include "server/hall/settings.hpp"

namespace dicehall {
namespace {

/// How long a peer gets to finish closing, or to hear that it is not admitted.
constexpr auto grace = std::chrono::seconds(2);

/// One customer usually holds a whole IPv6 /64, so that counts as one address.
std::string counted_address(const asio::ip::address& address) {
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped()) {
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  }
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

bool has_passed(std::chrono::seconds limit, Steady::duration elapsed) {
  return limit.count() != 0 && elapsed >= limit;
}

}  // namespace

std::pair<std::shared_ptr<Connection>, Connections::Admission> Connections::add(Socket socket) {
  SocketError ignored;
  const std::string address = counted_address(socket.remote_endpoint(ignored).address());
  const auto from_address = admitted_by_address_.find(address);
  Admission admission = Admission::admitted;
  if (from_address != admitted_by_address_.end() &&
      reaches_limit(from_address->second, settings_.connections_per_address)) {
    admission = Admission::too_many_from_address;
  } else if (reaches_limit(admitted_, settings_.max_connections)) {
    admission = Admission::too_many_in_all;
  } else {
    ++admitted_by_address_[address];
    ++admitted_;
  }
  const auto connection = std::make_shared<Connection>(ConnectionId{++last_id_}, std::move(socket),
                                                       address, settings_.max_output_bytes);
  entries_.emplace(connection->id(), Entry{connection, admission == Admission::admitted});
  return {connection, admission};
}

void Connections::remove(Connection& connection) {
  connection.abort();
  if (entries_.at(connection.id()).admitted) {
    --admitted_;
    if (--admitted_by_address_.at(connection.address()) == 0) {
      admitted_by_address_.erase(connection.address());
    }
  }
  entries_.erase(connection.id());
}

void Connections::send(ConnectionId to, std::string_view text, Pace pace) {
  const auto found = entries_.find(to);
  if (found == entries_.end()) return;
  const bool needs_flush = found->second.connection->queue(text, pace);
  if (pace != Pace::unhurried) {
    unflushed_.push_back(found->second.connection);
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

void Connections::flush() {
  for (const auto& connection : unflushed_) connection->flush();
  unflushed_.clear();
}

void Connections::flush_some_unhurried() {
  for (std::size_t share = 8 + unhurried_.size() / 256; share > 0 && has_unhurried(); --share) {
    if (Connection* connection = find(unhurried_.front())) connection->flush();
    unhurried_.pop_front();
  }
}

void Connections::enforce_deadlines(const std::function<bool(ConnectionId)>& has_said_hello) {
  const auto now = Steady::now();
  for (auto& [id, entry] : entries_) {
    Connection& connection = *entry.connection;
    const auto in_stage = now - connection.stage_began();
    const auto silence = now - connection.last_active();
    if (connection.stage() == Connection::Stage::closing || !entry.admitted) {
      if (in_stage >= grace) connection.abort();
      continue;
    }
    // Over HTTP, the first activity is a whole request.
    const bool is_http = connection.stage() == Connection::Stage::http;
    const bool awaits_request = is_http && silence == in_stage;
    entry.said_hello = entry.said_hello || has_said_hello(id);
    if (has_passed(settings_.hello_within, in_stage) &&
        (is_http ? awaits_request : !entry.said_hello)) {
      connection.close(CloseCode::policy, "no hello in time");
    } else if (has_passed(settings_.drop_after, silence)) {
      connection.close(CloseCode::policy, "silent for too long");
    } else if (has_passed(settings_.ping_after, silence)) {
      connection.ping();
    }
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
