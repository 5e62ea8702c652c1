#include "protocol/share.hpp"

#include <algorithm>

#include "common/crypto/crypto.hpp"

namespace dicehall {

bool is_valid_entropy(std::string_view entropy) {
  constexpr std::size_t max_length = 64;
  static constexpr auto is_allowed = [] {
    std::array<bool, 256> allowed{};
    for (const unsigned char c :
         std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"))
      allowed.at(c) = true;
    return allowed;
  }();
  return !entropy.empty() && entropy.size() <= max_length &&
         std::ranges::all_of(entropy, [](unsigned char c) { return is_allowed.at(c); });
}

Entropy Entropy::read(const JsonValue& json) {
  if (!is_valid_entropy(json.text())) json.refuse("must be 1 to 64 of A-Z, a-z, 0-9, _ and -");
  return {json.text()};
}

Seal Seal::read(const JsonValue& json) {
  if (!from_hex(json.text())) json.refuse("must be a SHA-256, as 64 hexadecimal digits");
  return {json.text()};
}

}  // namespace dicehall
