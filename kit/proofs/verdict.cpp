#include "kit/proofs/verdict.hpp"

#include <algorithm>

namespace dicehall {
namespace {

std::string reason(Verdict::Doubt doubt, const std::string& other) {
  using enum Verdict::Doubt;
  switch (doubt) {
    case none:
      break;
    case no_share:
      return "no share of yours was in it";
    case share_missed:
      return "it fell before your latest share had arrived";
    case share_early:
      return "the server had seen your share before it committed";
    case unseen:
      return "a share was sent before this client came";
    case unsealed:
      return other + "'s client did not seal its share ahead, which none can on its first move";
    case sealed_late:
      return other + "'s seal came after you had sent your share";
    case unopened:
      return other + "'s share was not the sealed one, as happens on changing devices";
    case timed_out:
      return other + " ran out of time, and so opened no seal";
    case came_or_left:
      return "someone came or left after you had sent your share";
  }
  return "";
}

}  // namespace

bool Verdict::is_unsteered() const {
  return !players.empty() && std::ranges::all_of(players, [](const Player& player) {
    return player.doubt == Doubt::none;
  });
}

std::string Verdict::explain(std::optional<Seat> viewer, const Names& name_of) const {
  if (mark == Mark::failed) return "The proof failed: " + problem + ".";
  if (mark == Mark::verified) {
    return "Your share was in this roll, and once you had sent it nobody could still choose "
           "theirs.";
  }
  const auto own = std::ranges::find(players, viewer, &Player::seat);
  if (own == players.end()) {
    return is_unsteered()
               ? "The dice match their proof, and by the server's record no one could steer them."
               : "The dice match their proof, but not every player can rule out steering.";
  }
  if (own->doubt == Doubt::none) {
    return "The dice match their proof. By the server's record your share was in them and no one "
           "could steer them, but this client did not send it.";
  }
  return "The dice match their proof, but steering is not ruled out: " +
         reason(own->doubt, name_of(own->about)) + ".";
}

}  // namespace dicehall
