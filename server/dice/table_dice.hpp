#pragma once

#include <span>
#include <variant>

#include "protocol/messages.hpp"
#include "server/dice/fair_dice.hpp"
#include "server/dice/practice_dice.hpp"

namespace dicehall {

/// A table's dice, fair or for practice, and what they add to its messages and its snapshot.
class TableDice {
 public:
  TableDice(const std::optional<Practice>& practice, const std::optional<Bytes32>& key,
            std::size_t seats);

  Dice& source();
  /// Null at a practice table.
  FairDice* fair() { return std::get_if<FairDice>(&source_); }
  bool is_practice() const { return std::holds_alternative<PracticeDice>(source_); }

  /// How many dice are under each cup. Empty unless they are down.
  std::vector<int> counts() const;
  std::span<const int> cup_of(Seat seat) const;

  /// If dice have been rolled or lifted since this was last called.
  std::optional<message::Proof> take_proof();
  /// The six-sided faces that the last `take_proof` proved, if any.
  std::span<const int> proved_faces() const;
  std::optional<std::string> take_new_chain();
  std::optional<std::string_view> commit() const;
  std::optional<std::string> chain() const;
  /// All but the commit and the receiver's cup.
  void describe_in(message::Joined& joined) const;

  void save(JsonWriter& json) const;
  void restore(const JsonValue& saved);

 private:
  std::variant<FairDice, PracticeDice> source_;
  bool proved_ = false;
};

}  // namespace dicehall
