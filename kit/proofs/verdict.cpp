#include "kit/proofs/verdict.hpp"

#include <array>

#include <fmt/format.h>

namespace dicehall {

std::string Verdict::Reason::text(const Names& name_of) const {
  // In the order of Doubt.
  constexpr std::array texts{"",
                             "{} had not rolled yet",
                             "these were the first rounds",
                             "only the house was playing",
                             "this client came after {}'s last roll",
                             "the server had seen your share before",
                             "dice fell before your share had arrived",
                             "{} did not open a seal, as happens on changing devices",
                             "{} added a share out of turn",
                             "{} rolled twice for one throw",
                             "dice fell for {} without a roll",
                             "the clock rolled for {}",
                             "someone came or left",
                             "the server began a new chain",
                             "this table has no chain",
                             "an earlier proof failed"};
  return fmt::format(fmt::runtime(texts.at(static_cast<std::size_t>(doubt))), name_of(about));
}

std::string Verdict::explain(const Names& name_of) const {
  if (mark == Mark::failed) return "The proof failed: " + problem + ".";
  if (mark == Mark::verified)
    return "Your share is in these dice, and since you sent it nobody could have chosen them.";
  if (reason.doubt == Doubt::none)
    return "The dice match their proof, and by the server's record nobody could have chosen them.";
  return "The dice match their proof. They are not verified, since " + reason.text(name_of) + ".";
}

}  // namespace dicehall
