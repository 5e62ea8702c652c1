// Who hosts a Table, and what they can do there.

#include <algorithm>

#include "server/hall/table/table.hpp"

namespace dicehall {

std::optional<Seat> Table::host() const {
  if (absence_rules_.leaving == loses || (!reserved_.empty() && !rematch_of_)) return {};
  if (const auto seat = seat_of(creator())) return seat;
  if (const auto seat = evening_ && evening_->deputy ? place_of(*evening_->deputy) : std::nullopt)
    return seat;
  if (const auto seat = place_of(creator())) return seat;
  const auto first = std::ranges::find_if(seats(), [this](Seat seat) { return has_player(seat); });
  return first == seats().end() ? std::nullopt : std::optional(*first);
}

bool Table::is_held_for_creator() const {
  return type_->drop_in && waits_for_creator() && seats_[host()->index].step == 0;
}

std::string Table::pause(Time now) {
  require_playing();
  clock_.stop(now);
  return write_update(event::Paused{}, now);
}

std::string Table::resume(Time now) {
  if (!is_paused()) throw Refusal(ErrorCode::illegal_action, "the game is not paused");
  clock_.go_on(now);
  return write_update(event::Resumed{}, now);
}

std::optional<std::string> Table::unseat(const PlayerId& player, bool is_barred, Time now) {
  const auto seat = place_of(player);
  if (!seat || over()) return {};
  return awaits(player) ? release(*seat, now) : leave({{*seat}, false, true, is_barred}, now);
}

}  // namespace dicehall
