#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dicehall {

/// Where a connection comes from, as limits and bans count it.
using Address = std::string;

/// An IPv4 or IPv6 address, or a network of them.
class IpAddress {
 public:
  /// Takes 192.0.2.7, 2001:db8::1, or either with a prefix length.
  static std::optional<IpAddress> parse(std::string_view text);

  bool contains(const IpAddress& other) const;
  /// One customer usually holds a whole IPv6 /64, so that counts as one address.
  Address counted() const;
  /// Whether `counted` stands for all of it.
  bool is_one_customer() const { return prefix_bits_ >= (is_v4() ? 128 : 64); }

 private:
  using Bytes = std::array<std::uint8_t, 16>;

  bool is_v4() const;
  Bytes first_bits(int count) const;

  Bytes bytes_{};  ///< IPv4 is mapped into IPv6.
  int prefix_bits_ = 128;
};

bool is_among(std::span<const IpAddress> networks, const IpAddress& address);

/// Who a trusted proxy says that it speaks for. Each proxy appends its peer to X-Forwarded-For, so
/// that is the last entry which is no trusted proxy: whatever comes before, a client may have made
/// up.
std::optional<IpAddress> forwarded_client(std::string_view forwarded_for,
                                          std::span<const IpAddress> trusted_proxies);

}  // namespace dicehall
