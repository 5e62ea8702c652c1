#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "kit/proofs/verdict.hpp"

namespace dicehall {

/// The verdict on a whole game's dice.
class GameVerdict {
 public:
  /// `name_of` gives the names from before the update, when one who leaves in it still sat.
  void add(const Verdict& verdict, const Verdict::Names& name_of);

  std::int64_t proved() const { return proved_; }
  /// A line for the game, and one for each player.
  std::string text() const;

 private:
  struct Player {
    std::int64_t safe = 0;  ///< Rolls about which they have no doubt.
    std::int64_t unopened = 0;
  };

  std::int64_t proved_ = 0;
  std::int64_t unsteered_ = 0;
  std::int64_t failed_ = 0;
  std::map<std::pair<std::size_t, std::string>, Player> players_;  ///< By seat and name.
};

}  // namespace dicehall
