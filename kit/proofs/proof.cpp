#include "kit/proofs/proof.hpp"

#include <algorithm>

namespace dicehall {

std::vector<int> Proof::dice(std::size_t count, int sides) const {
  // Higher bytes would favour the low faces.
  const int unbiased_bytes = 256 - 256 % sides;
  std::vector<int> faces;
  faces.reserve(count);
  for (int block = 0; faces.size() < count; ++block) {
    std::string text = "dicehall/1:" + std::to_string(block) + ":";
    for (const std::string& part : entropy) {
      if (&part != entropy.data()) text += ',';
      text += part;
    }
    for (const int byte : hmac_sha256(secret, text)) {
      if (byte < unbiased_bytes && faces.size() < count) faces.push_back(byte % sides + 1);
    }
  }
  return faces;
}

std::string commit_to(const Bytes32& secret) {
  return to_hex(sha256(secret));
}

std::string seal_of(std::string_view share) {
  return to_hex(sha256(share));
}

std::string fresh_entropy() {
  const Bytes32 bytes = random_bytes();
  return to_hex(std::span(bytes).first<12>());
}

}  // namespace dicehall
