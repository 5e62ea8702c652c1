#include "server/games/dice.hpp"

#include <stdexcept>
#include <utility>

#include "protocol/events.hpp"

namespace dicehall {

std::vector<int> Dice::roll(Seat thrower, std::size_t count, int sides) {
  if (!cups_.empty()) throw std::logic_error("the cups must be lifted before any dice are thrown");
  return fall(thrower, count, sides);
}

void Dice::shake(const std::vector<int>& counts, JsonWriter& events) {
  if (!may_shake_) throw std::logic_error("a game that shakes needs `cups` in its description");
  if (!cups_.empty())
    throw std::logic_error("the cups must be lifted before they are shaken again");
  if (counts.empty() || std::ranges::min(counts) < 0 || std::ranges::max(counts) > 100)
    throw std::logic_error("a cup holds 0 to 100 dice");
  cups_ = deal(counts);
  events.value(event::Shaken{{counts.begin(), counts.end()}});
}

Cups Dice::lift(JsonWriter& events) {
  if (cups_.empty()) throw std::logic_error("the cups must be shaken before they are lifted");
  event::Lifted lifted;
  for (const auto& cup : cups_) lifted.dice.emplace_back(cup.begin(), cup.end());
  events.value(lifted);
  note_lift();
  return std::exchange(cups_, {});
}

Cups Dice::deal(const std::vector<int>& counts) {
  Cups dealt(counts.size());
  for (const Seat seat : first_seats(counts.size()))
    dealt[seat.index] = fall(seat, counts[seat.index], die_faces);
  return dealt;
}

std::vector<int> Dice::counts() const {
  std::vector<int> all(cups_.size());
  std::ranges::transform(cups_, all.begin(),
                         [](auto& cup) { return static_cast<int>(cup.size()); });
  return all;
}

std::span<const int> Dice::cup_of(Seat seat) const {
  return seat.index < cups_.size() ? std::span(cups_[seat.index]) : std::span<const int>();
}

}  // namespace dicehall
