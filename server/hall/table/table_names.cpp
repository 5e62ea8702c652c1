// What the players at a Table are called.

#include "server/hall/table/table.hpp"

namespace dicehall {

std::optional<std::string> Table::name_of(const PlayerId& player) const {
  if (const auto seat = seat_of(player)) return occupant(*seat)->name;
  if (!fixture_) return leavers_.name_of(player);
  for (const Seat seat : seats()) {
    const message::Person& person = fixture_->players.at(seat.index);
    if (person.player == player && !occupant(seat)) return person.name;
  }
  return {};
}

void Table::erase(const PlayerId& player) {
  set_name(player, erased_name);
  if (fixture_ && player == creator()) fixture_->name = erased_title;
}

void Table::set_name(const PlayerId& player, std::string_view name) {
  if (const auto seat = seat_of(player)) seats_[seat->index].occupant->name = name;
  leavers_.rename(player, name);
  for (message::Person& person : evening_ ? evening_->scores : std::span<message::Tally>()) {
    if (person.player == player) person.name = name;
  }
  if (!fixture_) return;
  for (message::Person& person : fixture_->players) {
    if (person.player == player) person.name = name;
  }
}

}  // namespace dicehall
