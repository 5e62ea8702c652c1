// What a Table keeps while dice lie under its cups.

#include "server/hall/table/table.hpp"

namespace dicehall {

std::optional<Seq> Table::shaken_at() const {
  return shake_ && !over() ? std::optional(shake_->seq) : std::nullopt;
}

void Table::minding_the_cups(const std::function<void()>& move) {
  if (!type_->cups) return move();
  JsonWriter game_before;
  if (!shake_) game_.save(game_before);
  TableDice dice_before = dice_;
  move();
  if (game_.fault() != nullptr) {
    // Nobody is told of that move, so the end of the table lifts the cups that were down before.
    dice_ = std::move(dice_before);
  } else if (dice_.counts().empty()) {
    if (std::exchange(shake_, {})) lifted_at_ = seq() + 1;
  } else if (!shake_) {
    shake_ = std::make_unique<Shake>(Shake{seq() + 1, game_before.take()});
  }
}

void Table::undo_shake(Time now) {
  const JsonValue before = JsonValue::parse(std::exchange(shake_, {})->game_before);
  game_.make_anew(seats_.size(), rules_version());
  game_.change([&](Game& game) { game.restore(before); });
  follow_the_game(now);
}

}  // namespace dicehall
