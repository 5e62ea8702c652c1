#pragma once

#include <optional>
#include <string>
#include <utility>

#include "protocol/messages.hpp"
#include "server/dice/hash_chain.hpp"
#include "server/games/dice.hpp"

namespace dicehall {

/// Dice that are committed to before they fall. Every chain derives from one key and the number of
/// its first roll, so a table stores little more than that key, and its commits survive a restart.
class FairDice final : public Dice {
 public:
  /// Without a key they have no chain, and serve only to replay a log or to be restored.
  FairDice(const std::optional<Bytes32>& key, std::size_t seats);
  explicit FairDice(const JsonValue& saved);

  using Dice::counts;
  using Dice::cup_of;

  /// The hash of the secret that the next roll will use.
  const std::string& commit() const { return commit_; }
  /// The latest link revealed, or the head.
  std::optional<std::string> chain() const;
  /// What a newcomer needs beside the commit to check the rolls to come.
  void describe_in(message::Joined& joined) const;

  /// The proof of a roll made or lifted since this was last called.
  std::optional<Proof> take_proof() { return std::exchange(revealed_, {}); }
  /// The head of a chain that has come into force since this was last called.
  std::optional<std::string> take_new_chain();
  /// That of the latest proof. Empty unless the dice had six sides.
  const std::vector<int>& latest_roll() const { return latest_roll_; }

  /// Sets the seat's entropy for the next roll, and gives back what it replaces.
  std::string exchange_entropy(Seat seat, std::string entropy);
  /// Replaces the commit and the chain, and drops the entropy that was sent for them. The cups
  /// must be up.
  void rekey(const Bytes32& key);
  void set_seat_count(std::size_t seats) { next_.entropy.resize(seats); }

  /// For replaying a log, which holds the secrets but not the key. It is the next to be revealed.
  void assume(const Bytes32& secret, const std::optional<Bytes32>& link);

  /// Holds the key: for the store only.
  void save(JsonWriter& json) const;

 private:
  std::vector<int> fall(Seat thrower, std::size_t count, int sides) override;
  Cups deal(const std::vector<int>& counts) override;
  void note_lift() override;

  /// Gives the proof of the roll that was next, and commits to the one after it.
  Proof advance();
  void reveal(Proof proof);
  void begin_chain();
  /// `previous` is null at the start of a chain.
  void derive_secret(const Proof* previous);

  Bytes32 key_{};
  int length_ = 0;  ///< Of each chain. Tables that began without one never get one.
  int used_ = 0;    ///< Of its links.
  std::int64_t rolls_ = 0;
  HashChain links_;
  Proof next_;
  std::string commit_;
  std::optional<Proof> hidden_;  ///< Of what is under the cups.
  std::optional<Proof> revealed_;
  bool is_chain_new_ = false;
  std::vector<int> latest_roll_;
};

}  // namespace dicehall
