#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicehall {

/// Zstandard's levels, for what is soon deleted and for what is kept.
enum class Packing : std::int8_t { quick = -5, tight = 1 };

std::string pack(std::string_view text, Packing packing);
/// Throws StoreDamage if a byte has changed.
std::string unpack(std::string_view packed);

/// Exactly as they are. An empty last one is left out.
std::vector<std::string_view> lines_in(std::string_view unpacked);

/// So that a database does not take it for text.
inline std::span<const std::byte> blob(std::string_view packed) {
  return std::as_bytes(std::span(packed));
}

}  // namespace dicehall
