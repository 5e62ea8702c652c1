#pragma once

#include <optional>
#include <string>
#include <utility>

#include "kit/proofs/proof.hpp"
#include "server/games/game.hpp"

namespace dicehall {

/// Dice that are committed to before they fall. Every secret derives from one key and the number
/// of the roll, so a table stores a key and a count, and its commits survive a restart.
class FairDice final : public Dice {
 public:
  FairDice(const Bytes32& key, std::size_t seats);
  explicit FairDice(const JsonValue& saved);

  std::vector<int> fall(Seat thrower, std::size_t count, int sides) override;

  /// The hash of the secret that the next roll will use.
  const std::string& commit() const { return commit_; }
  /// What each seat has sent for the next roll.
  const std::vector<std::string>& entropy() const { return next_.entropy; }
  std::int64_t rolls() const { return rolls_; }
  /// Names the key without giving it away, so that a client can tell when it has been replaced.
  std::string series() const { return to_hex(hmac_sha256(key_, "series")).substr(0, 12); }
  /// The proof of a roll made since this was last called.
  std::optional<Proof> take_proof() { return std::exchange(revealed_, {}); }
  /// Empty unless the dice had six sides.
  const std::vector<int>& latest_roll() const { return latest_roll_; }

  /// Sets the seat's entropy for the next roll, and gives back what it replaces.
  std::string exchange_entropy(Seat seat, std::string entropy);
  /// Replaces the commit, and drops the entropy that was sent for it.
  void rekey(const Bytes32& key);
  void set_seat_count(std::size_t seats) { next_.entropy.resize(seats); }

  /// For replaying a log, which holds the secrets but not the key.
  void assume_secret(const Bytes32& secret) { next_.secret = secret; }

  /// Holds the key: for the store only.
  void save(JsonWriter& json) const;

 private:
  void derive_secret();

  Bytes32 key_;
  std::int64_t rolls_ = 0;
  Proof next_;
  std::string commit_;
  std::optional<Proof> revealed_;
  std::vector<int> latest_roll_;
};

}  // namespace dicehall
