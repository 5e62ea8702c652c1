#include "server/dice/table_dice.hpp"

namespace dicehall {

TableDice::TableDice(const std::optional<Practice>& practice, const std::optional<Bytes32>& key,
                     std::size_t seats)
    : source_(practice ? decltype(source_)(PracticeDice(*practice)) : FairDice(key, seats)) {}

Dice& TableDice::source() {
  return std::visit([](Dice& dice) -> Dice& { return dice; }, source_);
}

std::vector<int> TableDice::counts() const {
  return std::visit([](const auto& dice) { return dice.counts(); }, source_);
}

std::span<const int> TableDice::cup_of(Seat seat) const {
  return std::visit([seat](const auto& dice) { return dice.cup_of(seat); }, source_);
}

std::optional<message::Proof> TableDice::take_proof() {
  auto proof = is_practice() ? std::nullopt : fair()->take_proof();
  proved_ = proof.has_value();
  if (!proof) return {};
  return message::Proof{to_hex(proof->secret), std::move(proof->entropy),
                        proof->link ? std::optional(to_hex(*proof->link)) : std::nullopt};
}

std::optional<std::string> TableDice::take_new_chain() {
  return is_practice() ? std::nullopt : fair()->take_new_chain();
}

std::span<const int> TableDice::proved_faces() const {
  if (!proved_) return {};
  return std::get<FairDice>(source_).latest_roll();
}

std::optional<std::string_view> TableDice::commit() const {
  const auto* dice = std::get_if<FairDice>(&source_);
  return dice != nullptr ? std::optional<std::string_view>(dice->commit()) : std::nullopt;
}

std::optional<std::string> TableDice::chain() const {
  return is_practice() ? std::nullopt : std::get<FairDice>(source_).chain();
}

void TableDice::describe_in(message::Joined& joined) const {
  if (const auto dice = counts(); !dice.empty()) joined.shaken = {{dice.begin(), dice.end()}};
  if (const auto* dice = std::get_if<FairDice>(&source_)) dice->describe_in(joined);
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
