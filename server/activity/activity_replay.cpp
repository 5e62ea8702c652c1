// How an Activity plays an update again: after a crash, and to check a log.

#include <fmt/format.h>

#include "protocol/refusal.hpp"
#include "server/activity/activity.hpp"

namespace dicehall {

void Activity::redo(const JsonValue& update, Time now) {
  if (update["seq"].integer() != seq_ + 1) {
    update["seq"].refuse(fmt::format("is {}, so update {} is missing or out of place",
                                     update["seq"].integer(), seq_ + 1));
  }
  if (const auto proof = update.find("proof"); proof && dice_.fair() != nullptr) {
    const auto told = read_as<message::Proof>(*proof);
    dice_.fair()->assume(from_hex(told.secret).value_or(Bytes32{}),
                         from_hex(told.link.value_or("")));
  }
  const JsonValue expected = JsonValue::parse(repeat(update, now));
  // Times and `absent` depend on more than the log, and a commit or a chain on the key.
  // Older updates lack `reseated`, and those of format 1, in a table of any format, `outcome`.
  // Older outcomes lack `scores` and `unplayed`.
  const auto outcome = update.find("outcome");
  const bool is_scoreless = outcome && expected.find("outcome") && !outcome->find("scores");
  auto difference = update.difference_from(
      expected, {"deadline", "commit", "/chain", "/at", "/absent", "reseated", "unplayed",
                 update.find("at") && !is_scoreless ? "/at" : "/outcome"});
  if (is_scoreless && !difference)
    difference = outcome->difference_from(expected["outcome"], {"scores", "unplayed"});
  if (difference) throw Refusal(ErrorCode::bad_request, *difference);
}

std::string Activity::repeat(const JsonValue& update, Time now) {
  if (update.find("cause")) return repeat_own(update, now);
  const JsonValue first = first_event(update);
  if (const auto closed = read_if<event::Closed>(first, Unknown::refused)) {
    if (Outcome{.reason = closed->reason}.is_decided()) first["reason"].refuse("closes no table");
    return close(closed->reason, now);
  }
  // A stored rekeying always has a snapshot after it, and a log's secrets come from its proofs.
  if (read_if<event::Rekeyed>(first)) return rekey({}, now);
  if (const auto renamed = read_if<event::Renamed>(first))
    return rename(renamed->player, renamed->name, now);
  return repeat_own(update, now);
}

JsonValue Activity::first_event(const JsonValue& update) {
  const auto events = update["events"].items();
  if (events.empty()) update["events"].refuse("is empty, and there is no cause");
  return events.front();
}

void Activity::load_progress(const JsonValue& snapshot) {
  seq_ = snapshot["seq"].integer(0);
  status_ = read_as<Status>(snapshot["status"], Unknown::refused);
  if (const auto outcome = snapshot.find("outcome"))
    outcome_ = read_as<Outcome>(*outcome, Unknown::refused);
}

/// Reading whole updates would be most of a start after a crash. An action needs only its cause,
/// and any divergence shows in the last update, which is checked in full.
void Activity::redo_stored(const StoredTable& stored, Time now) {
  for (const std::string& update : stored.later_updates) {
    const JsonValue head = JsonValue::parse_through(update, "cause");
    if (head.find("cause") && &update != &stored.later_updates.back()) {
      repeat_own(head, now);
    } else {
      redo(JsonValue::parse(update), now);
    }
  }
  check_against(stored);
}

/// A changed byte can leave a snapshot well formed, with other dice or another position than the
/// players were last told of.
void Activity::check_against(const StoredTable& stored) const {
  if (id() != stored.id || seq_ != stored.last_seq || over() != stored.ended)
    throw StoreError("its snapshot and its log do not belong together");
  const auto latest = !stored.later_updates.empty() ? stored.later_updates.back()
                      : seq_ == 0                   ? stored.header
                                                    : stored.snapshot_update;
  if (!latest) return;
  JsonWriter json;
  json.begin_object().field("status", status_).optional_field("commit", commit());
  if (seq_ != 0) write_state(json.field("waiting", waiting()).key("state"));
  const JsonValue told = JsonValue::parse(*latest);
  for (const JsonValue own = JsonValue::parse(json.end_object().take());
       const auto& [key, value] : own.members()) {
    if (const auto difference = told[key].difference_from(value, {"deadline"}))
      throw StoreError("its snapshot and its latest update disagree: " + *difference);
  }
}

}  // namespace dicehall
