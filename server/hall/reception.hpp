#pragma once

#include <string_view>

#include "server/hall/ip_address.hpp"
#include "server/hall/transport.hpp"
#include "server/store/store.hpp"

namespace dicehall {

/// What is known about a connection when it arrives.
struct Caller {
  Address address;
  /// It has shown the admin secret, and makes an operator's requests instead of a player's.
  bool is_operator = false;
  /// Set if it has said hello already, to another hall or on an earlier visit.
  std::optional<Player> player;
  /// It belongs to another hall, which tells it the news, and only visits tables here.
  bool is_visitor = false;
};

/// Where the network brings its connections and their requests. The answers go to a Transport.
class Reception {
 public:
  virtual ~Reception() = default;

  virtual void connect(ConnectionId connection, Caller caller) = 0;
  /// False if the connection's next request must wait for `Transport::resume`.
  [[nodiscard]] virtual bool receive(ConnectionId connection, std::string_view text) = 0;
  virtual void drained(ConnectionId connection) = 0;
  virtual void disconnect(ConnectionId connection) = 0;
  virtual bool has_said_hello(ConnectionId connection) const = 0;
};

}  // namespace dicehall
