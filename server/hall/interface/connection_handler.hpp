#pragma once

#include <string_view>

#include "server/hall/interface/ip_address.hpp"
#include "server/hall/interface/transport.hpp"

namespace dicehall {

/// A longer request is not even parsed until it has had its turn at the gate.
inline constexpr std::size_t longest_read_at_once = 2048;

/// What is known about a connection when it arrives.
struct ClientInfo {
  Address address;
  /// It has shown the admin secret, and makes an operator's requests instead of a player's.
  bool is_operator = false;
  /// Set if it has said hello already, to another hall.
  std::optional<SignIn> player;
  /// It belongs to another hall, which passes it the broadcasts, and only plays at tables here.
  bool is_remote = false;
};

enum class Greeting : std::uint8_t {
  none,
  waiting,  ///< A request has come that may be `hello`, and it is the server that is not ready.
  done,
};

/// Where the network brings its connections and their requests. The answers go to a Transport.
class ConnectionHandler {
 public:
  virtual ~ConnectionHandler() = default;

  virtual void connect(ConnectionId connection, ClientInfo client) = 0;
  /// False if the connection's next request must wait for `Transport::resume`.
  [[nodiscard]] virtual bool receive(ConnectionId connection, std::string_view text) = 0;
  virtual void drained(ConnectionId connection) = 0;
  virtual void disconnect(ConnectionId connection) = 0;
  virtual Greeting greeting_of(ConnectionId connection) const = 0;
};

}  // namespace dicehall
