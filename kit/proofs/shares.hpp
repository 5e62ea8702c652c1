#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/crypto/crypto.hpp"
#include "common/json/json_value.hpp"
#include "kit/proofs/verdict.hpp"

namespace dicehall {

/// The seats' shares and seals, and for each player whether anyone has had a choice since that
/// player's latest share was first sent.
class Shares {
 public:
  /// A share that the viewer sends with the `roll` of that `id`.
  struct Sent {
    Seat seat;
    std::int64_t id = 0;
    std::string entropy;
    bool is_new = true;  ///< False if it may have left the device before.
  };

  /// What went into a throw, and the verdict on it if its proof holds.
  struct Taken {
    std::vector<std::string> shares;
    std::optional<Seat> own;  ///< If the viewer's is among them.
    Verdict verdict;
  };

  /// Starts from a `joined` message, or from the first line of a log.
  explicit Shares(const JsonValue& table);

  void note_sent(Sent sent);
  /// Takes every update, in order. False if the house or the clock has added entropy.
  bool follow(const JsonValue& update);
  /// For an update in which the dice fall, by that event.
  Taken take(const JsonValue& update, const JsonValue& event, std::optional<Seat> viewer);
  /// After a throw or a rekeying.
  void clear();
  /// For every player, until their next share.
  void raise(Verdict::Doubt doubt, std::optional<Seat> about = {});

  const std::optional<Bytes32>& seal_of(Seat seat) const { return seals_.at(seat.index); }

 private:
  enum class Kind : std::uint8_t { free, house, player };
  using Seals = std::array<std::optional<Bytes32>, max_seats>;

  struct Place {
    Kind kind = Kind::free;
    std::string share;
    bool has_rolled = false;
    Verdict::Reason reason;     ///< Its player's.
    bool awaits_throw = false;  ///< It has rolled since the dice last fell.
    Seals bound;                ///< What the other seats must open, for its player to have none.

    void raise(Verdict::Reason raised);
  };

  void follow_action(Seat seat, const JsonValue& cause);
  void follow_seating(const JsonValue& event);
  bool is_own(Seat seat) const { return own_ && own_->seat == seat; }

  std::vector<Place> places_;
  Seals seals_;
  bool has_thrown_;          ///< Whoever comes now is past the first rounds.
  std::optional<Sent> own_;  ///< The viewer's latest.
  enum class Progress : std::uint8_t { sent, accepted, thrown } own_progress_{};
};

}  // namespace dicehall
