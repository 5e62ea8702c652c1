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

  std::string url;   ///< It may hold a password, so it goes into no message.
  std::string host;  ///< The name that its certificate must have.
  bool tls = false;
  std::string ca_file;
};

}  // namespace dicehall::cluster
