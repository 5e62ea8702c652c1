#include "kit/proofs/game_verdict.hpp"

#include <fmt/format.h>

#include "common/text/count_of.hpp"

namespace dicehall {

void GameVerdict::add(const Verdict& verdict, const Verdict::Names& name_of) {
  if (verdict.mark == Verdict::Mark::failed) ++failed_;
  if (!verdict.is_proved()) return;
  ++proved_;
  if (verdict.reason.is_of_first_rounds()) ++early_;
  ++(verdict.reason.doubt == Verdict::Doubt::none ? unchosen_
                                                  : doubted_[verdict.reason.text(name_of)]);
}

std::string GameVerdict::line() const {
  if (failed_ != 0)
    return fmt::format("{} FAILED. Do not trust these dice.", count_of(failed_, "proof"));
  if (proved_ == 0) return "No dice were rolled.";
  const std::string match = proved_ == 1 ? "The one roll matches its proof"
                                         : fmt::format("All {} rolls match their proofs", proved_);
  if (unchosen_ == 0) return match + ".";
  if (unchosen_ + early_ < proved_)
    return fmt::format("{}, and nobody could have chosen {} of them.", match, unchosen_);
  return fmt::format("{}, and {}nobody could have chosen {}.", match,
                     early_ == 0 ? "" : "after the first rounds ", proved_ == 1 ? "it" : "one");
}

std::string GameVerdict::details() const {
  std::string lines;
  for (const auto& [reason, count] : doubted_)
    lines += fmt::format("{} only committed: {}.\n", count_of(count, "roll"), reason);
  return lines;
}

}  // namespace dicehall
