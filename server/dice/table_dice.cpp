#include "server/dice/table_dice.hpp"

namespace dicehall {

TableDice::TableDice(const std::optional<Practice>& practice, const Bytes32& key, std::size_t seats)
    : source_(practice ? decltype(source_)(PracticeDice(*practice)) : FairDice(key, seats)) {}

Dice& TableDice::source() {
  return std::visit([](Dice& dice) -> Dice& { return dice; }, source_);
}

void TableDice::write_proof(JsonWriter& json) {
  const auto proof = is_practice() ? std::nullopt : fair()->take_proof();
  proved_ = proof.has_value();
  json.optional_field("proof", proof);
}

std::span<const int> TableDice::proved_faces() const {
  if (!proved_) return {};
  return std::get<FairDice>(source_).latest_roll();
}

void TableDice::write_commit(JsonWriter& json) const {
  if (const auto* dice = std::get_if<FairDice>(&source_)) json.field("commit", dice->commit());
}

void TableDice::write_joined_fields(JsonWriter& json) const {
  if (const auto* dice = std::get_if<FairDice>(&source_)) {
    json.field("entropy", dice->entropy()).field("dice_series", dice->series());
    json.field("rolls", dice->rolls());
  }
}

void TableDice::save(JsonWriter& json) const {
  std::visit([&](const auto& dice) { dice.save(json); }, source_);
}

void TableDice::restore(const JsonValue& saved) {
  if (auto* dice = std::get_if<PracticeDice>(&source_)) {
    dice->restore(saved);
  } else {
    source_ = FairDice(saved);
  }
}

}  // namespace dicehall
