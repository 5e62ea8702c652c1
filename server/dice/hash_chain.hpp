#pragma once

#include <vector>

#include "common/crypto/crypto.hpp"

namespace dicehall {

/// Walks a chain of SHA-256 backwards. For n links it keeps log2(n) of them, each halfway between
/// the one before and the link in use, and so a step takes about log2(n) / 2 hashes.
class HashChain {
 public:
  HashChain() = default;
  explicit HashChain(const Bytes32& seed) : kept_{{seed, 0}} {}

  /// The seed, hashed so many times.
  Bytes32 at(int depth) {
    while (kept_.back().depth > depth) kept_.pop_back();
    while (kept_.back().depth < depth) {
      Link link = kept_.back();
      for (const int halfway = (link.depth + depth + 1) / 2; link.depth < halfway; ++link.depth)
        link.value = sha256(link.value);
      kept_.push_back(link);
    }
    return kept_.back().value;
  }

 private:
  struct Link {
    Bytes32 value;
    int depth;
  };

  std::vector<Link> kept_;
};

}  // namespace dicehall
