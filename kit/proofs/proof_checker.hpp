#pragma once

#include <optional>
#include <string>
#include <utility>

#include "kit/proofs/proof.hpp"
#include "kit/proofs/shares.hpp"

namespace dicehall {

/// Follows one table's updates, in order, and checks each roll against what was promised. The
/// browser has a twin of it, and tests/proofs/cases.json holds both to one rule.
class ProofChecker {
 public:
  /// Starts from a `joined` message, or from the first line of a log.
  explicit ProofChecker(const JsonValue& table);

  void sent(Shares::Sent share) { shares_.note_sent(std::move(share)); }
  /// The viewer has been told that this is under the seat's cup, which is down.
  void shown(Seat seat, std::vector<int> cup);
  /// `viewer` is the seat of the client's player before the update, even if it only looks on.
  Verdict check(const JsonValue& update, std::optional<Seat> viewer = {});

  /// The seat's latest.
  const std::optional<Bytes32>& seal_of(Seat seat) const { return shares_.seal_of(seat); }

 private:
  /// What stood when the dice fell.
  struct Throw : Shares::Taken {
    std::string commit;
    std::vector<int> counts;  ///< Under the cups.
    std::vector<std::pair<Seat, std::vector<int>>> shown;
  };

  Verdict follow(const JsonValue& update, std::optional<Seat> viewer);
  /// Gives the update's proof, if it is that of the throw.
  Proof open(const JsonValue& update, const Throw& thrown);
  void check_roll(const JsonValue& rolled, const Proof& proof) const;

  bool practice_;
  std::vector<int> sides_{die_faces};
  std::string commit_;
  std::string chain_;  ///< Empty if the table has none.
  bool is_chain_new_;
  std::optional<Proof> previous_;  ///< If it was seen, and is of this chain.
  std::optional<Throw> hidden_;
  Shares shares_;
};

}  // namespace dicehall
