// What a Table does about players who leave, run out of time or do not come.

#include <algorithm>

#include "server/hall/table/table.hpp"

namespace dicehall {

std::optional<std::string> Table::give_up_place(const PlayerId& player, Time now) {
  if (status_ == Status::open && absence_rules_.declining == loses && involves(player)) {
    const auto seat = std::ranges::find(reserved_, player) - reserved_.begin();
    return default_by({Seat{static_cast<std::size_t>(seat)}}, Lapse::declined, now);
  }
  // The creator of a rematch is that of the game before, and has no say in it.
  if (status_ == Status::open && absence_rules_.declining == cancels &&
      (involves(player) || (player == creator() && !is_offer()))) {
    return close(Ending::cancelled, now);
  }
  const auto seat = place_of(player);
  if (!seat || over()) return {};
  return awaits(player) ? release(*seat, now) : leave({{*seat}}, now);
}

std::string Table::release(Seat seat, Time now) {
  if (over() || !holder(seat) || has_player(seat))
    throw Refusal(ErrorCode::not_seated, "that seat is not being kept");
  reserved_[seat.index].reset();
  return write_update(event::Released{{seat}}, now);
}

std::string Table::leave(const event::Unseated& leaving, Time now) {
  constexpr std::size_t max_barred = 64;
  const Seat seat = leaving.seat;
  if (over() || seat.index >= seats_.size() || !has_player(seat)) {
    throw Refusal(ErrorCode::not_seated, "there is no game in that seat to leave");
  }
  JsonWriter events = begin_events();
  if (absence_rules_.leaving == loses) {
    end(forfeit_by(seat));
    return conclude({}, events.value(event::Forfeited{{seat}}), now);
  }
  Place& place = seats_[seat.index];
  if (status_ == Status::playing)
    leavers_.add({{place.occupant->player, place.occupant->name}, seat, place.step});
  if (leaving.barred) barred_.push_back(place.occupant->player);
  if (barred_.size() > max_barred) barred_.erase(barred_.begin());
  if (status_ == Status::open && !reserved_.empty()) reserved_[seat.index].reset();
  place.occupant.reset();
  place.last.reset();
  place.seal.clear();
  events.value(leaving);
  if (type_->drop_in) {
    game_.change([&](Game& game) { game.stand(seat, dice_.source(), events); });
  } else if (status_ == Status::playing) {
    place.occupant = house_occupant(type_->strategies.front().strategy);
    events.value(seated(seat));
  }
  return conclude({}, events, now);
}

std::string Table::time_out(Seat seat, Time now) {
  return is_on_last_timeout(seat) ? lose_on_time(seat, now) : let_the_clock_play(seat, now);
}

bool Table::is_on_last_timeout(Seat seat) const {
  return absence_rules_.timing_out == loses &&
         seats_[seat.index].timeouts + 1 >= AbsenceRules::timeouts_to_lose;
}

std::string Table::lose_on_time(Seat seat, Time now) {
  require_playing();
  if (!is_on_last_timeout(seat) || !is_held_up_by(seat))
    throw Refusal(ErrorCode::illegal_action, "the seat has not lost on time");
  end(forfeit_by(seat, Ending::timed_out));
  count_timeout(seat);
  JsonWriter events = begin_events();
  events.value(event::Forfeited{{seat}, AbsenceRules::timeouts_to_lose});
  return conclude({}, events, now);
}

std::string Table::let_the_clock_play(Seat seat, Time now) {
  require_playing();
  if (!is_held_up_by(seat)) throw Refusal(ErrorCode::not_your_turn, "the seat is not on the clock");
  JsonWriter events = begin_events();
  Move move;
  minding_the_cups([&] {
    game_.change([&](Game& game) { move.action = game.time_out(seat, dice_.source(), events); });
  });
  clock_.note_timeout(seat);
  ++seats_[seat.index].timeouts;
  count_timeout(seat);
  seats_[seat.index].last.reset();
  return conclude_action(seat, move, true, events, now);
}

void Table::count_timeout(Seat seat) {
  if (absence_rules_.stalling == loses) ++seats_[seat.index].all_timeouts;
}

AbsenceRules::Cost Table::cost_of_holding_up() const {
  return status_ == Status::open ? absence_rules_.not_coming : absence_rules_.stalling;
}

/// Where all play at once, the usual clock waits until one of them is ready, and then stops waiting
/// for whoever is away. So if stalling loses, they have instead as long as it takes to lose on
/// time.
std::optional<Time> Table::lapses_at() const {
  if (cost_of_holding_up() != loses || over() || (status_ == Status::playing && !type_->drop_in))
    return {};
  const auto time = status_ == Status::open ? std::chrono::seconds(fixture_->wait_seconds)
                                            : AbsenceRules::timeouts_to_lose * clock_.limit();
  return time.count() == 0 ? std::nullopt : std::optional<Time>(clock_.started() + time);
}

std::string Table::lapse(Time now) {
  if (cost_of_holding_up() == nothing) return close(Ending::abandoned, now);
  if (cost_of_holding_up() == cancels) return close(Ending::cancelled, now);
  const bool is_open = status_ == Status::open;
  const bool awaits_any =
      std::ranges::any_of(seats(), [&](Seat seat) { return is_held_up_by(seat); });
  std::vector<Seat> losers;
  for (const Seat seat : seats()) {
    const bool holds_it_up = awaits_any ? is_held_up_by(seat) : has_player(seat);
    if (is_open ? !occupant(seat) : holds_it_up) losers.push_back(seat);
  }
  return default_by(losers, is_open ? Lapse::absent : Lapse::stalled, now);
}

std::string Table::end_as_too_long(Time now) {
  if (status_ == Status::playing && absence_rules_.stalling == loses) {
    for (const Seat seat : seats()) {
      if (has_player(seat) && seats_[seat.index].step > seq() * 3 / 4)
        return default_by({seat}, Lapse::stalled, now);
    }
  }
  return close(Ending::too_long, now);
}

std::string Table::default_by(const std::vector<Seat>& losers, Lapse why, Time now) {
  if (cost_of_holding_up() != loses || over() ||
      (why == Lapse::stalled) == (status_ == Status::open))
    throw Refusal(ErrorCode::illegal_action, "nobody can default here");
  Outcome outcome{.reason = status_ == Status::open ? Ending::walkover : Ending::timed_out};
  JsonWriter events = begin_events();
  for (const Seat seat : seats()) {
    if (std::ranges::count(losers, seat) == 0) {
      outcome.winners.push_back(seat);
    } else {
      if (status_ == Status::playing) count_timeout(seat);
      events.value(event::Defaulted{{seat}, why});
    }
  }
  end(std::move(outcome));
  return conclude({}, events, now);
}

/// Only two play a game that can be lost by leaving.
Outcome Table::forfeit_by(Seat seat, Ending reason) const {
  return {{Seat{seats_.size() - 1 - seat.index}}, reason};
}

BySeat<message::Absence> Table::absences() const {
  const bool can_lose = absence_rules_.timing_out == loses;
  BySeat<message::Absence> absent;
  for (const Seat seat : status_ == Status::playing ? seats() : first_seats(0)) {
    const int timeouts = can_lose ? seats_[seat.index].timeouts : clock_.timeouts(seat);
    if (timeouts == 0 || !has_player(seat)) continue;
    absent.push_back({seat, timeouts, clock_.is_hurried(seat)});
    if (can_lose) absent.back().loses_at = AbsenceRules::timeouts_to_lose;
  }
  return absent;
}

bool Table::is_attended() const {
  return std::ranges::any_of(seats(),
                             [&](Seat seat) { return has_player(seat) && !clock_.is_idle(seat); });
}

void Table::recall_timeouts() {
  for (const Seat seat : seats()) clock_.recall_timeouts(seat, seats_[seat.index].timeouts);
}

}  // namespace dicehall
