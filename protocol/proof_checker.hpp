#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "protocol/json_value.hpp"

namespace dicehall {

/// Follows one table's updates, in order, and checks each roll against what was promised.
class ProofChecker {
 public:
  enum class Mark : std::uint8_t {
    none,       ///< No roll, or a practice roll.
    committed,  ///< The dice follow from the committed secret.
    verified,   ///< They also depend on entropy that the viewer chose.
    failed,
  };

  struct Verdict {
    Mark mark = Mark::none;
    std::string problem;  ///< Why it failed.
  };

  ProofChecker() = default;
  /// Starts from a `joined` message, or from the first line of a log.
  explicit ProofChecker(const JsonValue& table);

  /// Notes the entropy that the viewer sends with the action `id`.
  void sent(Seat seat, std::int64_t id, std::string entropy);

  Verdict check(const JsonValue& update);

 private:
  struct Sent {
    Seat seat;
    std::int64_t id = 0;
    std::string entropy;
  };

  void note_cause(const JsonValue& cause);
  Verdict check_roll(const JsonValue& update, const JsonValue& dice) const;

  bool practice_ = false;
  std::string commit_;
  std::optional<Sent> unanswered_;
  std::optional<Sent> accepted_;  ///< The viewer's entropy that the next roll must use.
};

}  // namespace dicehall
