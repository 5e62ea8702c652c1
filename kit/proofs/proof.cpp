#include "kit/proofs/proof.hpp"

#include <numeric>

namespace dicehall {
namespace {

/// Of "dicehall/<use>:<about>:<the shares, joined by commas>".
Bytes32 mix(const Bytes32& key, std::string_view use, std::string_view about,
            const std::vector<std::string>& shares) {
  thread_local std::string text;
  text.assign("dicehall/").append(use).append(":").append(about).append(":");
  for (const std::string& share : shares)
    text.append(&share == shares.data() ? "" : ",").append(share);
  return hmac_sha256(key, text);
}

}  // namespace

std::vector<int> Proof::dice(std::size_t count, int sides) const {
  // Higher bytes would favour the low faces.
  const int unbiased_bytes = 256 - 256 % sides;
  std::vector<int> faces;
  faces.reserve(count);
  for (int block = 0; faces.size() < count; ++block) {
    for (const int byte : mix(secret, "1", std::to_string(block), entropy)) {
      if (faces.size() == count) break;
      if (byte < unbiased_bytes) faces.push_back(byte % sides + 1);
    }
  }
  return faces;
}

Cups Proof::cups(const std::vector<int>& counts) const {
  const std::vector<int> faces = dice(std::reduce(counts.begin(), counts.end()));
  Cups dealt;
  dealt.reserve(counts.size());
  for (auto next = faces.begin(); const int count : counts) {
    dealt.emplace_back(next, next + count);
    next += count;
  }
  return dealt;
}

Bytes32 secret_from(const Bytes32& link, const Proof* previous) {
  if (previous == nullptr) return hmac_sha256(link, "dicehall/next:");
  return mix(link, "next", to_hex(previous->secret), previous->entropy);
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
