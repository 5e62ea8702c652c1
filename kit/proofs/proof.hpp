#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/crypto/crypto.hpp"

namespace dicehall {

inline constexpr int die_faces = 6;

/// Everything that decides one roll. docs/fair-dice.md gives the scheme.
struct Proof {
  Bytes32 secret{};
  std::vector<std::string> entropy;  ///< One per seat; empty for a seat that sent none.

  std::vector<int> dice(std::size_t count, int sides = die_faces) const;
};

/// What is published before a roll, to bind the server to its secret.
std::string commit_to(const Bytes32& secret);

/// What a seat announces ahead, to bind itself to its share of a roll.
std::string seal_of(std::string_view share);

std::string fresh_entropy();

}  // namespace dicehall
