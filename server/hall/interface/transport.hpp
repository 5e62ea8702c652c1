#pragma once

#include <cstdint>
#include <string_view>

#include "server/store/types.hpp"

namespace dicehall {

/// Never reused, so that nothing meant for an old connection reaches a new one.
enum class ConnectionId : std::uint64_t {};

/// A player, as one connection has signed in.
struct SignIn : Player {
  Bytes32 token_hash{};
  bool follows = false;  ///< It has asked `mine`, and so is told of each new table of theirs.
};

enum class Pace : std::uint8_t {
  prompt,
  /// For one of a crowd of spectators, who can wait a moment so that no player has to.
  unhurried,
  /// Part of a catch-up. It is not counted against the limit on unsent output.
  catching_up,
};

/// What the hall needs from the network. No call may call back into the hall before it returns,
/// and one for a connection that has gone does nothing.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(ConnectionId to, std::string_view text, Pace pace) = 0;
  /// Asks for one call of `Hall::drained` when all that was sent has been written.
  virtual void report_when_drained(ConnectionId connection) = 0;
  /// The hall is ready for the connection's next request.
  virtual void resume(ConnectionId connection) = 0;
  virtual void expel(ConnectionId connection, std::string_view reason) = 0;

  // For a transport that takes a connection's requests to several halls.

  /// Called once for each request, after its answer has been sent.
  virtual void answered(ConnectionId /*connection*/, RequestId /*re*/) {}
  /// Called before the message that tells the connection who it now is.
  virtual void signed_in(ConnectionId /*connection*/, const SignIn& /*player*/) {}
  /// Called before the first message of a subscription, and after the last.
  virtual void hears(ConnectionId /*connection*/, TableId /*table*/, bool /*does*/) {}
};

/// The transport that ends in the clients themselves.
class Sockets : public Transport {
 public:
  /// Closes the connection in a way that tells the client to come back.
  virtual void ask_to_reconnect(ConnectionId connection) = 0;
};

}  // namespace dicehall
