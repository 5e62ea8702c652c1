// Which of a Table's calls made an update.

#include "server/hall/table/table.hpp"

namespace dicehall {

std::string Table::repeat_own(const JsonValue& update, Time now) {
  if (const auto cause = update.find("cause")) {
    const Seat seat{(*cause)["seat"].integer<std::size_t>(0, std::ssize(seats_) - 1)};
    if (cause->find("timeout")) return let_the_clock_play(seat, now);
    const Move move{Action::read(*cause, {"seat", "step", "id", "entropy", "seal"}),
                    read_request_id(*cause), read_entropy(*cause), read_seal(*cause)};
    return act(seat, move, now);
  }
  const JsonValue first = first_event(update);
  const std::string& type = first["type"].text();
  if (type == "seated") {
    return seat_newcomer(Occupant::read(first),
                         first.find("step") ? first["step"].integer(0, INT32_MAX) : 0, now);
  }
  if (type == "forfeited" && first.find("timeouts"))
    return lose_on_time({first["seat"].integer<std::size_t>(0, std::ssize(seats_) - 1)}, now);
  if (type == "unseated" || type == "forfeited") return leave(Seat::read(first["seat"]), now);
  if (type == "started") return start(first["bots"].texts(), now);
  if (type != "defaulted") first["type"].refuse("cannot happen without a cause");
  std::vector<Seat> losers;
  for (const JsonValue& event : update["events"].items())
    losers.push_back(Seat::read(event["seat"]));
  return default_by(losers, first["why"].text(), now);
}

}  // namespace dicehall
