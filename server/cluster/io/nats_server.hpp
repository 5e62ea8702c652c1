#pragma once

#include <string>
#include <string_view>

namespace dicehall::cluster {

/// One NATS server, and how to reach it.
struct NatsServer {
  /// Naming a `ca_file` asks for TLS, as `tls://` does.
  static NatsServer at(const std::string& url, const std::string& ca_file);
  /// One that this server has told of, which gets the same login and the same protection.
  NatsServer neighbour(std::string_view bare_url) const;

  std::string address;  ///< HOST:PORT
  std::string user;     ///< Or a token, if there is no password. Neither goes into any message.
  std::string password;
  std::string host;  ///< The name that its certificate must have.
  bool tls = false;
  std::string ca_file;
};

}  // namespace dicehall::cluster
