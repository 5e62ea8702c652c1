#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/json/json_value.hpp"
#include "protocol/seat.hpp"

namespace dicehall {

/// Follows one table's updates, in order, and checks each roll against what was promised.
class ProofChecker {
 public:
  enum class Mark : std::uint8_t {
    none,       ///< No roll, or a practice roll.
    committed,  ///< The dice follow from the committed secret and the announced entropy.
    verified,   ///< They also depend on entropy that the viewer chose after the commit.
    failed,
  };

  struct Verdict {
    Mark mark = Mark::none;
    std::string problem;  ///< Why it failed.
  };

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
    std::string commit;  ///< The one that stood when it was sent.
  };

  /// False if the cause carries entropy that it must not.
  bool note_cause(const JsonValue& cause);
  void note_seating(const JsonValue& event);
  Verdict check_roll(const JsonValue& update, const JsonValue& dice) const;
  Verdict check_entropy(const std::vector<std::string>& used) const;

  bool practice_;
  std::string commit_;
  /// What the next proof must hold for each seat, where that is known. A server that could choose
  /// even one entry could try values until it liked the dice.
  std::vector<std::optional<std::string>> entropy_;
  std::array<bool, max_seats> is_house_{};
  std::optional<Sent> unanswered_;
  std::optional<Sent> accepted_;  ///< The viewer's part in the next roll.
};

}  // namespace dicehall
