#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dicehall {

/// A secret, a key or a hash.
using Bytes32 = std::array<std::uint8_t, 32>;

Bytes32 sha256(std::span<const std::uint8_t> bytes);
Bytes32 sha256(std::string_view text);
Bytes32 hmac_sha256(const Bytes32& key, std::string_view text);

/// Takes the same time wherever they differ.
bool equal_secrets(std::string_view one, std::string_view other);

/// From the operating system's secure generator.
Bytes32 random_bytes();

std::string to_hex(std::span<const std::uint8_t> bytes);
std::optional<Bytes32> from_hex(std::string_view hex);

}  // namespace dicehall
