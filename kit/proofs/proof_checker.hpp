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
  Verdict check(const JsonValue& update);

  /// The seat's latest.
  const std::optional<Bytes32>& seal_of(Seat seat) const { return shares_.seal_of(seat); }

 private:
  Verdict check_roll(const JsonValue& update, const JsonValue& rolled) const;

  bool practice_;
  std::vector<int> sides_{die_faces};
  std::string commit_;
  Shares shares_;
};

}  // namespace dicehall
