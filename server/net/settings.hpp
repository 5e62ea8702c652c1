#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/hall/interface/ip_address.hpp"

namespace dicehall {

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;
};

/// What an operator can set about the network. For a limit, zero is none.
struct NetSettings {
  Endpoint listen{"127.0.0.1", 7070};
  /// Takes the metrics and the operator's requests away from `listen`.
  std::optional<Endpoint> private_listen;
  std::vector<IpAddress> trusted_proxies;
  std::string admin_secret;                  ///< Empty turns administration off.
  std::vector<std::string> allowed_origins;  ///< In lower case, as is `public_origin`.
  std::optional<std::string> public_origin;
  /// Such as `/dice`, which a proxy may leave in front of every path. Empty if there is none.
  std::string public_path;
  std::chrono::microseconds commit_interval{1000};

  std::size_t max_message_bytes = 65'536;
  std::size_t max_output_bytes = 1'048'576;
  std::size_t connections_per_address = 1000;
  std::size_t max_connections = 50'000;
  std::chrono::seconds hello_within{10};
  /// A balancer must be the one to close an idle connection, or its next request may cross our
  /// close and be lost. Cloudflare waits 900 seconds, and Google's 600.
  std::chrono::seconds idle_for{920};
  std::chrono::seconds ping_after{20};
  std::chrono::seconds drop_after{60};
};

}  // namespace dicehall
