#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace dicehall {

struct HostAndPort {
  std::string host;  ///< Without brackets.
  std::optional<std::uint16_t> port;
};

/// Takes HOST or HOST:PORT as a URL has them, and so an IPv6 address in brackets.
std::optional<HostAndPort> parse_host_and_port(std::string_view text);

}  // namespace dicehall
