#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/crypto/crypto.hpp"
#include "common/json/json_value.hpp"
#include "kit/proofs/verdict.hpp"

namespace dicehall {

/// Follows a path such as "cause.action". Empty if that leads nowhere.
inline std::string text_at(const JsonValue& message, const std::string& path) {
  return message.find_path(path) ? message.find_path(path)->text() : "";
}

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
  void clear();  ///< After a throw or a rekeying.
  /// For every player, until their next share.
  void raise(Verdict::Doubt doubt, Seat about = {});

  const std::optional<Bytes32>& seal_of(Seat seat) const { return seals_.at(seat.index); }

 private:
  using Seals = std::array<std::optional<Bytes32>, max_seats>;
  enum class Kind : std::uint8_t { free, house, player };
  enum class Progress : std::uint8_t { sent, accepted, thrown };

  struct Place {
    Kind kind = Kind::free;
    std::string share;
    Verdict::Reason reason;  ///< Its player's.
    Seals bound;             ///< What the other seats must open, for its player to have none.
    bool has_rolled = false;
    bool awaits_throw = false;  ///< It has rolled since the dice last fell.

    void raise(Verdict::Reason raised);
  };

  static Kind kind_of(const JsonValue& occupant);
  void follow_action(Seat seat, const JsonValue& cause);
  void follow_seating(const JsonValue& event);
  bool is_own(Seat seat) const { return own_ && own_->seat == seat; }

  std::vector<Place> places_;
  Seals seals_;
  /// It lasts while the dice go round in the order of the seats, and this one threw last.
  std::optional<std::size_t> first_round_;
  std::optional<Sent> own_;  ///< The viewer's latest.
  Progress own_progress_{};
};

}  // namespace dicehall
