#include "server/activity/activity.hpp"

#include "protocol/refusal.hpp"

namespace dicehall {

int Activity::read_version(const JsonValue& header, std::string_view key, int newest) {
  const int version = header.find(key) ? header[key].integer<int>(1) : 1;
  if (version > newest) header[key].refuse("is newer than this server's; upgrade the server");
  return version;
}

Table& Activity::as_table() {
  throw Refusal(ErrorCode::table_full, "this is a tournament, which you can `watch` and `enter`");
}

tournaments::Tournament& Activity::as_tournament() {
  throw Refusal(ErrorCode::no_such_table, id().to_string() + " is a table, not a tournament");
}

std::string Activity::close(Ending reason, Time now) {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over");
  end({.reason = reason, .unplayed = status_ == Status::open});
  return write_update(event::Closed{reason}, now);
}

std::string Activity::rekey(const Bytes32& dice_key, Time now) {
  FairDice* fair = dice_.fair();
  if (fair == nullptr || over()) throw Refusal(ErrorCode::illegal_action, "there is no commit");
  JsonWriter events = begin_events();
  events.value(event::Rekeyed{});
  // In the future that the store has lost, the players may have seen what is under them.
  if (shaken_at()) {
    fair->lift(events);
    undo_shake(now);
  }
  fair->rekey(dice_key);
  return write_update({}, events, now);
}

std::string Activity::rename(const PlayerId& player, const std::string& name, Time now) {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over");
  set_name(player, name);
  return write_update(event::Renamed{seat_of(player), player, name}, now);
}

void Activity::end(Outcome outcome) {
  status_ = Status::over;
  outcome_ = std::move(outcome);
}

JsonWriter Activity::begin_events() {
  constexpr std::size_t usual_bytes = 240;
  JsonWriter events(usual_bytes);
  events.begin_array();
  return events;
}

/// By hand, so that `cause` and `events` come first for those who read no further, and the state is
/// written in place. A test holds it to message::Update.
std::string Activity::write_update(const std::optional<message::Cause>& cause, JsonWriter& events,
                                   Time now) {
  constexpr std::size_t usual_bytes = 1024;
  if (over() && !dice_.counts().empty()) dice_.source().lift(events);
  JsonWriter json(usual_bytes);
  json.begin_message(message::Update::type).field("table", id()).field("seq", ++seq_);
  json.field("cause", cause).key("events").raw(events.end_array().take());
  json.field("status", status_).optional_field("outcome", outcome_).field("at", shown(now));
  write_state(json.key("state"));
  json.field("waiting", waiting());
  if (const auto absent = absences(); !absent.empty()) json.field("absent", absent);
  if (is_paused()) json.field("paused", true);
  json.optional_field("proof", dice_.take_proof()).optional_field("commit", commit());
  if (!over()) json.optional_field("chain", dice_.take_new_chain());
  return json.end_object().take();
}

message::TableSummary Activity::summary() const {
  return {.table = id(), .game = std::string(game_name()), .status = status_};
}

message::Joined Activity::joined(Time now) const {
  JsonWriter state;
  write_state(state);
  message::Joined joined{settings(),
                         {seq_, outcome_, Written<JsonValue>(state.take()), waiting(), absences(),
                          std::optional<std::string>(commit()), is_paused()}};
  joined.creator = creator();
  joined.at = shown(now);
  dice_.describe_in(joined);
  return joined;
}

std::string Activity::header(const std::optional<Practice>& practice, Time now) const {
  message::LogHeader header{settings(),   format,   rules_version(),
                            shown(now),   practice, std::optional<std::string>(commit()),
                            dice_.chain()};
  if (script() != nullptr) header.script = script()->hash;
  return message_text(header);
}

std::string Activity::snapshot(Standstill standstill) const {
  JsonWriter json;
  json.begin_object().field("seq", seq_).field("status", status_);
  if (!over()) json.field("still_since", unix_ms(standstill.since));
  if (standstill.is_brief) json.field("brief", true);
  if (standstill.clock_used) json.field("clock_used", standstill.clock_used->count());
  save_fields(json.optional_field("outcome", outcome_).field("creator", creator()));
  return json.end_object().take();
}

}  // namespace dicehall
