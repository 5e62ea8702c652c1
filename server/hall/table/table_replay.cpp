// How a Table plays an update again: after a crash, and to check a log.

#include <fmt/format.h>

#include "protocol/refusal.hpp"
#include "server/hall/table/table.hpp"

namespace dicehall {

void Table::redo(const JsonValue& update, Time now) {
  if (update["seq"].integer() != seq_ + 1) {
    update["seq"].refuse(fmt::format("is {}, so update {} is missing or out of place",
                                     update["seq"].integer(), seq_ + 1));
  }
  if (const auto proof = update.find("proof"); proof && dice_.fair() != nullptr) {
    dice_.fair()->assume_secret(from_hex((*proof)["secret"].text()).value_or(Bytes32{}));
  }
  const JsonValue expected = JsonValue::parse(repeat(update, now));
  // Times and `absent` depend on more than the log, and a commit on a secret that is not out yet.
  // Older updates lack `reseated`, and those of format 1, in a table of any format, `outcome`.
  const auto difference = update.difference_from(
      expected,
      {"deadline", "commit", "/at", "/absent", "reseated", update.find("at") ? "/at" : "/outcome"});
  if (difference) throw Refusal(ErrorCode::bad_request, *difference);
}

/// Reading whole updates would be most of a start after a crash. An action needs only its cause,
/// and any divergence shows in the last update, which is checked in full.
void Table::redo_stored(const std::vector<std::string>& updates, Time now) {
  for (const std::string& update : updates) {
    const JsonValue head = JsonValue::parse_through(update, "cause");
    if (head.find("cause") && &update != &updates.back()) {
      repeat(head, now);
    } else {
      redo(JsonValue::parse(update), now);
    }
  }
}

std::string Table::repeat(const JsonValue& update, Time now) {
  if (const auto cause = update.find("cause")) {
    const Seat seat{(*cause)["seat"].integer<std::size_t>(0, std::ssize(seats_) - 1)};
    if (cause->find("timeout")) return let_the_clock_play(seat, now);
    const Move move{Action::read(*cause, {"seat", "step", "id", "entropy", "seal"}),
                    read_request_id(*cause), read_entropy(*cause), read_seal(*cause)};
    return act(seat, move, now);
  }
  const auto events = update["events"].items();
  if (events.empty()) update["events"].refuse("is empty, and there is no cause");
  const JsonValue& first = events.front();
  const std::string& type = first["type"].text();
  if (type == "seated") {
    return seat_newcomer(Occupant::read(first),
                         first.find("step") ? first["step"].integer(0, INT32_MAX) : 0, now);
  }
  if (type == "forfeited" && first.find("timeouts"))
    return lose_on_time({first["seat"].integer<std::size_t>(0, std::ssize(seats_) - 1)}, now);
  if (type == "unseated" || type == "forfeited") return leave(Seat::read(first["seat"]), now);
  if (type == "started") return start(first["bots"].texts(), now);
  if (type == "closed") return close(first["reason"].text(), now);
  // A stored rekeying always has a snapshot after it, and a log's secrets come from its proofs.
  if (type == "rekeyed") return rekey({}, now);
  if (type == "renamed") return rename(first["player"].text(), first["name"].text(), now);
  if (type == "defaulted") return repeat_default(events, now);
  if (tournament() != nullptr) return conduct(first, now);
  first["type"].refuse("cannot happen without a cause");
}

}  // namespace dicehall
