// How people come to a Table, and start it.

#include <algorithm>

#include <fmt/format.h>

#include "server/games/registry.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

std::string Table::join(Occupant newcomer, Time now) {
  if (std::ranges::count(barred_, newcomer.player) != 0)
    throw Refusal(ErrorCode::table_full, "the host has taken you out of this game; you may watch");
  // A tournament knows its entrants by one name each.
  if (fixture_) newcomer.name = name_of(newcomer.player).value_or(newcomer.name);
  const std::int64_t least_step = leavers_.least_step_of(newcomer.player);
  return seat_newcomer(std::move(newcomer), least_step, now);
}

std::string Table::seat_newcomer(Occupant newcomer, std::int64_t least_step, Time now) {
  // In a seat that is kept for them, or else in one that is kept for nobody.
  const auto wanted = awaits(newcomer.player) ? std::optional(newcomer.player) : std::nullopt;
  const bool is_reserved = status_ == Status::open && !reserved_.empty();
  const auto free = std::ranges::find_if(seats(), [&](Seat seat) {
    return !occupant(seat) && (!is_reserved || reserved_[seat.index] == wanted);
  });
  if (over()) {
    throw Refusal(ErrorCode::table_full,
                  has_begun() ? "the game is over; you may watch it"
                              : "the invitation has expired, and no game was played");
  }
  if (free == seats().end()) {
    throw Refusal(ErrorCode::table_full, "every seat is taken or reserved; you may watch");
  }
  if (type_->drop_in) game_.attempt([&](Game& game) { game.sit(*free, newcomer.player); });
  Place& place = seats_[free->index];
  place.occupant = std::move(newcomer);
  place.timeouts = 0;
  clock_.note_presence(*free);
  const bool was_open = status_ == Status::open;
  if (is_ready()) status_ = Status::playing;
  // The time to come does not begin again when one has come.
  if (was_open && (status_ == Status::playing || absence_rules_.not_coming != loses))
    clock_.restart(now);

  event::Seated arrival = seated(*free);
  if (place.step < least_step) arrival.step = place.step = least_step;
  JsonWriter events = begin_events();
  return conclude({}, events.value(arrival), now);
}

std::string Table::start(const std::vector<std::string>& bots, Time now) {
  if (status_ != Status::open) throw Refusal(ErrorCode::illegal_action, "it has already started");
  if (!reserved_.empty() && !rematch_of_)
    throw Refusal(ErrorCode::illegal_action, "it starts when all who are invited have come");
  if (type_->drop_in && !bots.empty())
    throw Refusal(ErrorCode::bad_request, "`bots` cannot be added where players come and go");
  const auto is_taken = [this](Seat seat) { return occupant(seat).has_value(); };
  const std::size_t count =
      type_->drop_in ? seats_.size() : bots.size() + std::ranges::count_if(seats(), is_taken);
  if (count < type_->min_seats || count > seats_.size()) {
    throw Refusal(ErrorCode::bad_request,
                  fmt::format("with these `bots` there would be {} playing, but this table takes "
                              "{} to {}",
                              count, type_->min_seats, seats_.size()));
  }
  for (const std::string& strategy : bots) require_strategy(*type_, strategy, count, "bots");

  JsonWriter events = begin_events();
  events.value(event::Started{static_cast<Count>(count), bots});
  if (!type_->drop_in) close_up_seats(bots, events);
  set_seat_count(count);
  status_ = Status::playing;
  clock_.restart(now);
  return conclude({}, events, now);
}

void Table::close_up_seats(const std::vector<std::string>& bots, JsonWriter& events) {
  Seat next;
  for (const Seat seat : seats()) {
    if (!occupant(seat)) continue;
    if (seat != next) {
      std::swap(seats_[seat.index], seats_[next.index]);
      event::Seated moved = seated(next);
      moved.reseated = true;
      events.value(event::Unseated{{seat}, true}).value(moved);
    }
    ++next.index;
  }
  for (const std::string& strategy : bots) {
    seats_[next.index].occupant = house_occupant(strategy);
    events.value(seated(next));
    ++next.index;
  }
}

/// Where players come and go, it waits only for those who have seats reserved.
bool Table::is_full() const {
  const auto is_taken = [this](Seat seat) { return occupant(seat).has_value(); };
  return type_->drop_in ? awaited().empty() : std::ranges::all_of(seats(), is_taken);
}

/// Only before play, since it makes the game anew.
void Table::set_seat_count(std::size_t count) {
  if (count == seats_.size()) return;
  game_.make_anew(count, rules_version());
  seats_.resize(count);
  if (FairDice* fair = dice_.fair()) fair->set_seat_count(count);
}

bool Table::has_human() const {
  return std::ranges::any_of(seats(),
                             [&](Seat seat) { return occupant(seat) && !occupant(seat)->bot; });
}

bool Table::is_deserted() const {
  return std::ranges::none_of(seats(), [&](Seat seat) { return has_player(seat); });
}

std::vector<PlayerId> Table::members() const {
  std::vector<PlayerId> found;
  for (const Seat seat : seats()) {
    if (has_player(seat)) found.push_back(occupant(seat)->player);
  }
  return found;
}

std::vector<PlayerId> Table::awaited() const {
  std::vector<PlayerId> found;
  for (const auto& invited : reserved_) {
    if (invited && awaits(*invited)) found.push_back(*invited);
  }
  return found;
}

std::optional<Seat> Table::seat_of(const PlayerId& player) const {
  for (const Seat seat : seats()) {
    if (has_player(seat) && occupant(seat)->player == player) return seat;
  }
  return {};
}

std::optional<PlayerId> Table::holder(Seat seat) const {
  if (has_player(seat)) return occupant(seat)->player;
  return has_begun() || reserved_.empty() ? std::nullopt : reserved_[seat.index];
}

std::optional<Seat> Table::place_of(const PlayerId& player) const {
  for (const Seat seat : seats()) {
    if (holder(seat) == player) return seat;
  }
  return {};
}

bool Table::awaits(const PlayerId& player) const {
  return status_ == Status::open && std::ranges::count(reserved_, player) != 0 && !seat_of(player);
}

}  // namespace dicehall
