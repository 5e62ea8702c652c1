#pragma once

#include <functional>

#include "common/crypto/crypto.hpp"

namespace dicehall {

/// Stands in for `random_bytes`, and gives the same sequence for the same seed.
inline std::function<Bytes32()> seeded_bytes(const std::string& seed) {
  return [state = sha256(seed)]() mutable {
    state = sha256(state);
    return hmac_sha256(state, "output");
  };
}

}  // namespace dicehall
