#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/crypto/crypto.hpp"

namespace dicehall {

inline constexpr int die_faces = 6;
/// The dice that each seat has under its cup.
using Cups = std::vector<std::vector<int>>;

/// Everything that decides one roll. docs/fair-dice.md gives the scheme.
struct Proof {
  Bytes32 secret{};
  std::vector<std::string> entropy;  ///< One per seat; empty for a seat that sent none.
  std::optional<Bytes32> link;       ///< Unless the table has no chain.

  std::vector<int> dice(std::size_t count, int sides = die_faces) const;
  /// One roll of all the dice, dealt out in order.
  Cups cups(const std::vector<int>& counts) const;
};

/// The secret that goes with a link. `previous` is null for a chain's first roll.
Bytes32 secret_from(const Bytes32& link, const Proof* previous);

/// What is published before a roll, to bind the server to its secret.
std::string commit_to(const Bytes32& secret);

/// What a seat announces ahead, to bind itself to its share of a roll.
std::string seal_of(std::string_view share);

std::string fresh_entropy();

}  // namespace dicehall
