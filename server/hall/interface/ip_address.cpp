#include "server/hall/interface/ip_address.hpp"

#include <algorithm>

#include <arpa/inet.h>

#include "common/text/host_and_port.hpp"
#include "common/text/text.hpp"

namespace dicehall {
namespace {

constexpr int v4_offset = 12;

/// Some proxies write 192.0.2.7:4711 or [2001:db8::1]:4711.
std::string without_port(std::string_view hop) {
  const auto parts = parse_host_and_port(hop);
  return parts ? parts->host : std::string(hop);
}

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  // After a % comes the name of an interface.
  const std::string host(text.substr(0, text.find_first_of("/%")));
  const bool written_as_v4 = host.find(':') == std::string::npos;
  const int width = written_as_v4 ? 32 : 128;
  const auto prefix =
      slash == std::string_view::npos ? width : parse_integer(text.substr(slash + 1));
  IpAddress address;
  if (!prefix || *prefix < 0 || *prefix > width ||
      inet_pton(AF_INET6, (written_as_v4 ? "::ffff:" + host : host).c_str(),
                address.bytes_.data()) != 1) {
    return {};
  }
  address.prefix_bits_ = 128 - width + static_cast<int>(*prefix);
  return !written_as_v4 || host.find('.') != std::string::npos ? std::optional(address)
                                                               : std::nullopt;
}

bool IpAddress::contains(const IpAddress& other) const {
  return first_bits(prefix_bits_) == other.first_bits(prefix_bits_);
}

Address IpAddress::counted() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (is_v4()) return inet_ntop(AF_INET, &bytes_[v4_offset], text.data(), text.size());
  return Address(inet_ntop(AF_INET6, first_bits(64).data(), text.data(), text.size())) + "/64";
}

bool IpAddress::is_v4() const {
  constexpr Bytes mapped{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
  return first_bits(8 * v4_offset) == mapped;
}

IpAddress::Bytes IpAddress::first_bits(int count) const {
  Bytes kept = bytes_;
  for (std::uint8_t& byte : kept) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(count, 0, 8));
    count -= 8;
  }
  return kept;
}

bool is_among(std::span<const IpAddress> networks, const IpAddress& address) {
  return std::ranges::any_of(networks,
                             [&](const IpAddress& network) { return network.contains(address); });
}

std::optional<IpAddress> forwarded_client(std::string_view forwarded_for,
                                          std::span<const IpAddress> trusted_proxies) {
  std::optional<IpAddress> client;
  for (auto hops = split(forwarded_for, ","); !hops.empty(); hops.pop_back()) {
    const auto hop = IpAddress::parse(without_port(hops.back()));
    if (!hop) break;
    client = hop;
    if (!is_among(trusted_proxies, *hop)) break;
  }
  return client;
}

}  // namespace dicehall
