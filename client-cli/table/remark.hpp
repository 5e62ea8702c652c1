#pragma once

#include <string>
#include <vector>

#include "kit/proofs/verdict.hpp"
#include "kit/reports/narration.hpp"
#include "protocol/messages.hpp"

namespace dicehall::client {

/// Something to tell the user, in text that is safe to print.
struct Remark {
  enum class Kind : std::uint8_t { event, chat, notice, refusal, alarm };

  Kind kind = Kind::notice;
  std::string text;
  Verdict::Mark mark = Verdict::Mark::none;  ///< For a roll or a lift.
  std::vector<int> dice;                     ///< For a roll, as is the next.
  std::string roller;                        ///< Empty if the dice fell for all.
  std::string banner;                        ///< What is to be told large, if anything.

  static Remark of_refusal(const message::Error& error);
  /// `sentence` is what the narrator made of the event.
  static Remark of_event(const JsonValue& happened, std::string sentence, const Narrator& narrator);
  /// For an update that the clock caused; without text for any other.
  static Remark of_timeout(const message::Update& update, const Narrator& narrator);

  /// Whether the event's dice come with a proof.
  static bool has_mark(const JsonValue& happened);

  /// With a roll's mark after it.
  std::string full_text() const;
};

/// Retells updates from before the client came, given the narrator of the present.
std::vector<Remark> retell(const std::vector<message::Update>& updates, Narrator narrator);

}  // namespace dicehall::client
