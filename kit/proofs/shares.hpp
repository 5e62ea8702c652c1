#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/crypto/crypto.hpp"
#include "common/json/json_value.hpp"
#include "kit/proofs/verdict.hpp"

namespace dicehall {

/// Who has said what for a table's next roll, and in which order: the seats' shares and seals.
class Shares {
 public:
  /// A share that the viewer sends with the action `id`.
  struct Sent {
    Seat seat;
    std::int64_t id = 0;
    std::string entropy;
    bool is_new = true;  ///< False if it may have left the device before.
  };

  /// Starts from a `joined` message, or from the first line of a log.
  explicit Shares(const JsonValue& table);

  void note_sent(Sent sent);
  /// Takes every update, in order, and gives the seats that let a seal pass in it.
  std::vector<Seat> follow(const JsonValue& update);
  /// After a roll or a rekeying.
  void begin_anew();
  /// The server has changed what goes into the roll, with the shares so far in hand.
  void distrust_what_was_sent();

  bool is_house(Seat seat) const {
    return seat.index < places_.size() && places_[seat.index].kind == Kind::house;
  }
  const std::optional<Bytes32>& seal_of(Seat seat) const { return seals_.at(seat.index); }

  /// What is wrong, unless a proof's shares are those that were announced. A server that could
  /// choose even one could try values until it liked the dice.
  std::optional<std::string> objection_to(const std::vector<std::string>& used) const;
  /// The verdict on a roll with these shares, whose proof holds.
  Verdict judge(const std::vector<std::string>& used) const;

 private:
  enum class Kind : std::uint8_t { free, house, player };
  enum class Deed : std::uint8_t { acted, opened_its_seal, timed_out, came_or_left };
  using Seals = std::array<std::optional<Bytes32>, max_seats>;

  /// When a share was sent, and the seals that stood then.
  struct Moment {
    std::int64_t updates = 0;
    Seals seals;
  };

  struct Place {
    Kind kind = Kind::free;
    std::optional<std::string> share;  ///< Unless it is unknown.
    std::optional<Moment> shared_at;
    Deed last_deed = Deed::acted;
    std::int64_t last_deed_at = 0;
    bool may_roll = false;
    bool owes_opening = false;  ///< Its seal has been neither opened nor let pass.
  };

  void follow_cause(const JsonValue& cause, std::vector<Seat>& unopened);
  void follow_roller(const JsonValue& rolled, std::vector<Seat>& unopened);
  void follow_seating(const JsonValue& event, std::vector<Seat>& unopened);
  void follow_waiting(const JsonValue& message);
  bool is_own(Seat seat) const { return own_ && own_->seat == seat; }
  Verdict::Player judge_for(Seat seat, const std::vector<std::string>& used) const;
  Verdict::Doubt doubt_about(Seat other, const Moment& moment, const std::string& share) const;

  std::vector<Place> places_;
  Seals seals_;
  std::int64_t updates_ = 0;
  std::optional<Sent> own_;  ///< The viewer's latest.
  bool own_is_accepted_ = false;
  /// The viewer's shares that were first sent under the present commit.
  std::map<std::string, Moment> first_sent_;
};

}  // namespace dicehall
