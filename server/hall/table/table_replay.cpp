// Which of a Table's calls made an update.

#include "server/hall/table/table.hpp"

namespace dicehall {

std::string Table::repeat_own(const JsonValue& update, Time now) {
  std::string text = repeat_unchecked(update, now);
  if (over() && outcome()->reason == Ending::fault)
    throw Refusal(ErrorCode::bad_request, *game_.fault());
  return text;
}

std::string Table::repeat_unchecked(const JsonValue& update, Time now) {
  const auto seat_in = [this](const JsonValue& json) {
    return Seat{json["seat"].integer<std::size_t>(0, std::ssize(seats_) - 1)};
  };
  if (const auto json = update.find("cause")) {
    const auto cause = read_as<message::Cause>(*json);
    if (cause.timeout) return let_the_clock_play(seat_in(*json), now);
    return act(seat_in(*json), {cause.action, cause.id, cause.entropy, cause.seal}, now);
  }
  const JsonValue first = first_event(update);
  if (const auto arrival = read_if<event::Seated>(first)) {
    note_creator(/*is_away=*/read_as<Status>(update["status"]) == Status::open);
    return seat_newcomer(static_cast<const Occupant&>(*arrival), arrival->step.value_or(0), now);
  }
  if (const auto forfeited = read_if<event::Forfeited>(first))
    return forfeited->timeouts ? lose_on_time(seat_in(first), now)
                               : leave({{forfeited->seat}}, now);
  if (const auto unseated = read_if<event::Unseated>(first)) return leave(*unseated, now);
  if (read_if<event::Released>(first)) return release(seat_in(first), now);
  if (read_if<event::Paused>(first)) return pause(now);
  if (read_if<event::Resumed>(first)) return resume(now);
  if (const auto started = read_if<event::Started>(first)) return start(started->bots, now);
  const auto defaulted = read_if<event::Defaulted>(first, Unknown::refused);
  if (!defaulted) first["type"].refuse("cannot happen without a cause");
  std::vector<Seat> losers;
  for (const JsonValue& each : update["events"].items()) {
    if (const auto loser = read_if<event::Defaulted>(each)) losers.push_back(loser->seat);
  }
  return default_by(losers, defaulted->why, now);
}

}  // namespace dicehall
