#include "kit/proofs/game_verdict.hpp"

#include <fmt/format.h>

#include "common/text/count_of.hpp"

namespace dicehall {

void GameVerdict::add(const Verdict& verdict, const Verdict::Names& name_of) {
  const auto player_at = [&](Seat seat) -> Player& {
    return players_[{seat.index, name_of(seat)}];
  };
  proved_ += verdict.is_proved() ? 1 : 0;
  unsteered_ += verdict.is_unsteered() ? 1 : 0;
  failed_ += verdict.mark == Verdict::Mark::failed ? 1 : 0;
  for (const Verdict::Player& player : verdict.players)
    player_at(player.seat).safe += player.doubt == Verdict::Doubt::none ? 1 : 0;
  for (const Seat seat : verdict.unopened) ++player_at(seat).unopened;
}

std::string GameVerdict::text() const {
  std::string lines =
      fmt::format("Dice: {} {}, and no one could steer {}.", count_of(proved_, "roll"),
                  proved_ == 1 ? "matches its proof" : "match their proofs", unsteered_);
  if (failed_ != 0) lines += fmt::format(" {} FAILED.", count_of(failed_, "proof"));
  lines += '\n';
  for (const auto& [who, player] : players_) {
    lines += fmt::format("{} can rule out steering in {}, and left {} unopened.\n", who.second,
                         count_of(player.safe, "roll"),
                         player.unopened == 0 ? "no seal" : count_of(player.unopened, "seal"));
  }
  return lines;
}

}  // namespace dicehall
