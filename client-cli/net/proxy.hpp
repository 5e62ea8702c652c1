#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client-cli/net/server_address.hpp"

namespace dicehall::client {

/// An HTTP proxy, which is asked for a tunnel to the server.
struct Proxy {
  std::string variable;  ///< The one in the environment that names it.
  std::string host;
  std::string port;
  std::string credentials;  ///< USER:PASSWORD, or empty.

  /// The one that the environment names for this server, if any. Throws BadInput.
  static std::optional<Proxy> to_reach(const ServerAddress& server);

  std::string tunnel_request(const ServerAddress& server) const;
  /// Why the answer with this head opens no tunnel; empty if it does.
  std::string objection(std::string_view head) const;
  /// For messages, so without the credentials.
  std::string name() const;
};

/// USER:PASSWORD as the value of an HTTP header.
std::string basic_credentials(const std::string& user_and_password);

/// Whether the server is on this machine, or is in `no_proxy`.
bool is_reached_directly(const ServerAddress& server, std::string_view no_proxy);

}  // namespace dicehall::client
