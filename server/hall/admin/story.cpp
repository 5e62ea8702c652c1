#include "server/hall/admin/story.hpp"

#include <algorithm>

#include "server/hall/chronicle/chronicle.hpp"
#include "server/hall/table/restore.hpp"

namespace dicehall::admin {

Story::Story(const StoredTable& stored)
    : header_(JsonValue::parse(stored.header)),
      creator_(creator_of(stored)),
      is_set_aside_(stored.is_set_aside),
      latest_(stored.header) {
  for (const JsonValue& seat : header_["seats"].items(max_seats))
    places_.push_back({read_as<std::optional<Occupant>>(seat)});
}

void Story::add(const std::string& update) {
  latest_ = update;
  const auto cause = JsonValue::parse_through(update, "cause").find("cause");
  if (!cause) {
    const JsonValue whole = JsonValue::parse(update);
    for (const JsonValue& event : whole["events"].items()) {
      if (is_table_event(event)) add_event(whole, event);
    }
    return;
  }
  const Seat seat{(*cause)["seat"].integer<std::size_t>(0, std::ssize(places_) - 1)};
  if (cause->find("timeout")) {
    add_timeout(JsonValue::parse(update), seat);
  } else {
    ++places_[seat.index].actions;
    places_[seat.index].timing_out_since.reset();
  }
}

/// Those in a row make one line.
void Story::add_timeout(const JsonValue& update, Seat seat) {
  Place& place = places_[seat.index];
  ++place.timeouts;
  const auto first = std::ranges::find(lines_, place.timing_out_since, &Line::seq);
  if (first != lines_.end()) {
    ++first->times;
    return;
  }
  place.timing_out_since = update["seq"].integer();
  JsonWriter event;
  add_event(update, JsonValue::parse(
                        event.begin_message("timed_out").field("seat", seat).end_object().take()));
}

void Story::add_event(const JsonValue& update, const JsonValue& event) {
  constexpr std::size_t max_lines = 500;
  Line line{update["seq"].integer(), update.find("at"), event};
  if (const auto seat = event.find("seat")) {
    Place& place = places_[seat->integer<std::size_t>(0, std::ssize(places_) - 1)];
    const std::string& type = event["type"].text();
    if (!event.find("player")) line.about = place.occupant;
    if (type == "seated") place = {read_as<Occupant>(event)};
    if (type == "unseated") place = {};
    if (type == "renamed" && place.occupant) place.occupant->name = event["name"].text();
  }
  lines_.push_back(std::move(line));
  if (lines_.size() <= max_lines) return;
  lines_.pop_front();
  ++omitted_;
}

void Story::write_fields(JsonWriter& json) const {
  for (const char* name :
       {"table", "game", "private", "practice", "rated", "turn_seconds", "fixture", "rematch_of"})
    json.optional_field(name, header_.find(name));
  if (header_["game"].text() == "tournament") json.field("name", header_["options"]["name"]);
  json.optional_field("creator", creator_).optional_field("opened", header_.find("at"));
  const JsonValue latest = JsonValue::parse(latest_);
  json.field("status", is_set_aside_ ? "damaged" : latest["status"].text());
  json.field("updates", latest.find("seq") ? latest["seq"].integer() : 0);
  json.optional_field("changed", latest.find("at"))
      .optional_field("outcome", latest.find("outcome"));
  json.key("seats").begin_array();
  for (const Place& place : places_) {
    if (!place.occupant) {
      json.null();
      continue;
    }
    dicehall::write_fields(json.begin_object(), *place.occupant);
    json.field("actions", place.actions).field("timeouts", place.timeouts).end_object();
  }
  json.end_array().field("omitted", omitted_).key("story").begin_array();
  for (const Line& line : lines_) write_line(json, line);
  json.end_array();
}

void Story::write_line(JsonWriter& json, const Line& line) {
  json.begin_object().field("seq", line.seq).optional_field("at", line.at);
  for (const auto& [name, value] : line.event.members()) json.field(name, value);
  if (line.about) json.field("player", line.about->player).field("name", line.about->name);
  if (line.times > 1) json.field("times", line.times);
  json.end_object();
}

}  // namespace dicehall::admin
