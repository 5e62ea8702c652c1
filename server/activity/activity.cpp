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

std::string Activity::close(std::string_view reason, Time now) {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over");
  end({.reason = std::string(reason)});
  JsonWriter events = begin_events();
  events.begin_message("closed").field("reason", reason).end_object();
  return write_update("null", events, now);
}

std::string Activity::rekey(const Bytes32& dice_key, Time now) {
  FairDice* fair = dice_.fair();
  if (fair == nullptr || over()) throw Refusal(ErrorCode::illegal_action, "there is no commit");
  fair->rekey(dice_key);
  JsonWriter events = begin_events();
  events.begin_message("rekeyed").end_object();
  return write_update("null", events, now);
}

std::string Activity::rename(const PlayerId& player, const std::string& name, Time now) {
  if (over()) throw Refusal(ErrorCode::illegal_action, "the game is over");
  set_name(player, name);
  JsonWriter events = begin_events();
  events.begin_message("renamed").optional_field("seat", seat_of(player));
  return write_update("null", events.field("player", player).field("name", name).end_object(), now);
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

std::string Activity::write_update(std::string_view cause, JsonWriter& events, Time now) {
  constexpr std::size_t usual_bytes = 768;
  JsonWriter json(usual_bytes);
  json.begin_message("update").field("table", id()).field("seq", ++seq_);
  json.key("cause").raw(cause).key("events").raw(events.end_array().take());
  json.field("status", to_string(status_)).optional_field("outcome", outcome_);
  write_position_fields(json.field("at", shown(now)));
  dice_.write_proof(json);
  if (!over()) dice_.write_commit(json);
  return json.end_object().take();
}

std::string Activity::header(const std::optional<Practice>& practice, Time now) const {
  JsonWriter json;
  write_settings_fields(json.begin_message("table"));
  json.field("format", format).field("rules_version", rules_version());
  json.field("at", shown(now)).optional_field("practice_dice", practice);
  dice_.write_commit(json);
  return json.end_object().take();
}

std::string Activity::snapshot(Standstill standstill) const {
  JsonWriter json;
  json.begin_object().field("seq", seq_).field("status", to_string(status_));
  if (!over()) json.field("still_since", unix_ms(standstill.since));
  if (standstill.is_brief) json.field("brief", true);
  save_fields(json.optional_field("outcome", outcome_).field("creator", creator()));
  return json.end_object().take();
}

}  // namespace dicehall
