#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "common/crypto/crypto.hpp"

namespace dicehall::client {

/// A player's chain of shares for one table, kept in a file so that it outlives the client.
class ShareChain {
 public:
  struct Share {
    std::string text;
    bool is_new = true;  ///< False if it may have left the device before.
  };

  ShareChain(const std::string& player, const std::string& table);

  /// For a `roll`, which also has it as its seal. `standing` is the seat's seal at the server.
  Share next(const std::optional<Bytes32>& standing);
  /// When the seat is given up or the game is over. It also drops what other tables left long ago.
  void discard() const;

 private:
  struct Chain {
    std::string seed;
    int depth = 0;        ///< The latest share sent is the seed, hashed so many times.
    std::string against;  ///< The seal that stood then.

    std::string share() const;
  };

  void load();

  std::filesystem::path file_;
  bool can_save_ = true;
  std::optional<Chain> chain_;
};

}  // namespace dicehall::client
