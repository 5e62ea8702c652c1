// A Table that is a tournament's own, or one of its games.

#include <algorithm>

#include "server/hall/table/table.hpp"

namespace dicehall {

const tournaments::Tournament* Table::tournament() const {
  return seats_.empty() ? dynamic_cast<const tournaments::Tournament*>(game_.get()) : nullptr;
}

std::string Table::conduct(const JsonValue& event, Time now) {
  if (tournament() == nullptr)
    throw Refusal(ErrorCode::illegal_action, id_.to_string() + " is a table, not a tournament");
  if (over()) throw Refusal(ErrorCode::illegal_action, "the tournament is over");
  dynamic_cast<tournaments::Tournament&>(*game_).apply(event);
  if (tournament()->has_begun()) status_ = Status::playing;
  JsonWriter events = begin_events();
  return conclude("null", events.value(event), now);
}

/// Where all play at once, the usual clock waits until one of them is ready, and then stops waiting
/// for whoever is away. So at a fixture they have instead as long as it takes to lose on time.
std::optional<Time> Table::lapses_at() const {
  if (!fixture_ || over() || (status_ == Status::playing && !type_->drop_in)) return {};
  const auto time =
      status_ == Status::open ? fixture_->time_to_come : timeouts_to_lose * clock_.limit();
  return time.count() == 0 ? std::nullopt : std::optional<Time>(clock_.started() + time);
}

std::string Table::decline(const PlayerId& player, Time now) {
  const auto seat = std::ranges::find(reserved_, player) - reserved_.begin();
  return default_by({Seat{static_cast<std::size_t>(seat)}}, "declined", now);
}

std::string Table::lapse(Time now) {
  const bool is_open = status_ == Status::open;
  const bool awaits_any =
      std::ranges::any_of(seats(), [&](Seat seat) { return game_->awaits(seat); });
  std::vector<Seat> losers;
  for (const Seat seat : seats()) {
    const bool holds_it_up = awaits_any ? game_->awaits(seat) : has_player(seat);
    if (is_open ? !occupant(seat) : holds_it_up) losers.push_back(seat);
  }
  return default_by(losers, is_open ? "absent" : "stalled", now);
}

std::string Table::end_as_too_long(Time now) {
  for (const Seat seat : fixture_&& status_ == Status::playing ? seats() : first_seats(0)) {
    if (has_player(seat) && seats_[seat.index].step > seq_ * 3 / 4)
      return default_by({seat}, "stalled", now);
  }
  return close("too_long", now);
}

std::string Table::default_by(const std::vector<Seat>& losers, std::string_view why, Time now) {
  if (!fixture_ || over() || (why == "stalled") == (status_ == Status::open))
    throw Refusal(ErrorCode::illegal_action, "nobody can default here");
  Outcome outcome{
      .reason = std::string(status_ == Status::open ? Outcome::walkover : Outcome::timed_out)};
  JsonWriter events = begin_events();
  for (const Seat seat : seats()) {
    if (std::ranges::count(losers, seat) == 0) {
      outcome.winners.push_back(seat);
    } else {
      if (status_ == Status::playing) ++seats_[seat.index].all_timeouts;
      events.begin_message("defaulted").field("seat", seat).field("why", why).end_object();
    }
  }
  end(std::move(outcome));
  return conclude("null", events, now);
}

std::string Table::repeat_default(const std::vector<JsonValue>& events, Time now) {
  std::vector<Seat> losers;
  losers.reserve(events.size());
  for (const JsonValue& event : events) losers.push_back(Seat::read(event["seat"]));
  return default_by(losers, events.front()["why"].text(), now);
}

/// Two winners draw, and so do those whose game the rules or the server ended with none.
tournaments::Result Table::fixture_result() const {
  const auto& [winners, reason] = outcome_.value();
  const bool both_defaulted = reason == Outcome::walkover || reason == Outcome::timed_out;
  tournaments::Result result{.reason = reason};
  for (const Seat seat : seats()) {
    result.timeouts.at(seat.index) = seats_[seat.index].all_timeouts;
    result.half_points.at(seat.index) = winners.size() == 1 ? (winners.front() == seat ? 2 : 0)
                                        : both_defaulted    ? 0
                                                            : 1;
  }
  return result;
}

}  // namespace dicehall
