#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/crypto/crypto.hpp"

namespace dicehall::client {

/// The shares that a player has sealed at one table, kept in a file so that they outlive the
/// client. A share is found by its seal, so it does not matter which actions have arrived.
class SealedShares {
 public:
  /// What goes with one action.
  struct Stamp {
    std::string entropy;
    bool is_new = true;  ///< False if the entropy has been sent before.
    std::optional<std::string> seal;
  };

  SealedShares(const std::string& player, const std::string& table);

  /// `standing` is the seat's seal at the server. A roll opens it and seals the next share. If its
  /// share is not here, any action seals a new one.
  Stamp stamp(bool is_roll, const std::optional<Bytes32>& standing);
  /// When the seat is given up or the game is over. It also drops what other tables left long ago.
  void discard() const;

 private:
  struct Share {
    std::string text;
    bool is_sent = false;
  };

  void load();
  void save() const;

  std::filesystem::path file_;
  std::vector<Share> shares_;
};

}  // namespace dicehall::client
