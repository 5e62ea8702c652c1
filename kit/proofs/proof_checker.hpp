#pragma once

#include <set>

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
  void shown(Seat seat, const std::vector<int>& cup) {
    if (hidden_ && hidden_->shown.size() < 2) hidden_->shown.emplace(seat.index, cup);
  }
  /// `viewer` is the seat of the client's player before the update, even if it only looks on.
  Verdict check(const JsonValue& update, std::optional<Seat> viewer = {});

  /// The seat's latest.
  const std::optional<Bytes32>& seal_of(Seat seat) const { return shares_.seal_of(seat); }

 private:
  /// What binds the server for the next roll.
  struct Promise {
    std::string commit;
    std::string chain;              ///< Empty if the table has none.
    bool is_first = false;          ///< Of that chain.
    std::optional<Proof> previous;  ///< If it was seen.
  };

  /// What stood when the dice fell.
  struct Throw : Shares::Taken, Promise {
    std::vector<int> counts;  ///< Under the cups.
    std::set<std::pair<std::size_t, std::vector<int>>> shown;
  };

  Verdict follow(const JsonValue& update, std::optional<Seat> viewer);
  /// Gives the update's proof, if it is that of the throw.
  Proof open(const JsonValue& update, const Throw& thrown);

  bool practice_;
  std::vector<int> sides_{die_faces};
  Promise next_;
  std::optional<Throw> hidden_;
  Shares shares_;
};

}  // namespace dicehall
