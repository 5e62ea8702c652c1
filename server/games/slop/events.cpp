#include "server/games/slop/events.hpp"

namespace dicehall::slop {
namespace {

void write_fields(JsonWriter& json, const Rolled& event) {
  json.field("type", "rolled").field("seat", event.seat).field("dice", event.dice);
}

void write_fields(JsonWriter& json, const Moved& event) {
  json.field("type", "moved").field("seat", event.seat);
  json.field("from", event.from.number).field("to", event.to.number);
}

void write_fields(JsonWriter& json, const Overshot& event) {
  json.field("type", "overshot").field("seat", event.seat);
}

void write_fields(JsonWriter& json, const KnockedBack& event) {
  json.field("type", "knocked_back").field("seat", event.seat).field("by", event.by);
  json.field("from", event.from.number).field("to", event.to.number);
}

void write_fields(JsonWriter& json, const Shielded& event) {
  json.field("type", "shielded").field("seat", event.seat).field("at", event.at.number);
}

void write_fields(JsonWriter& json, const Traversed& event) {
  const Path& path = event.path;
  json.field("type", "traversed").field("seat", event.seat);
  json.field("symbol", path.symbol == Symbol::snake ? "snake" : "ladder");
  json.field("from", path.from.number).field("to", path.to.number);
  json.field("direction", path.goes_down() ? "down" : "up");
}

void write_fields(JsonWriter& json, const Decided& event) {
  json.field("type", event.toggled ? "toggled" : "kept");
  json.field("seat", event.seat).field("reversed", event.reversed);
}

void write_fields(JsonWriter& json, const Won& event) {
  json.field("type", "won").field("seat", event.seat);
}

void write_fields(JsonWriter& json, const Drawn& event) {
  json.field("type", "drawn").field("turns", event.turns);
}

}  // namespace

void write_event(JsonWriter& json, const Event& event) {
  json.begin_object();
  std::visit([&](const auto& specific) { write_fields(json, specific); }, event);
  json.end_object();
}

}  // namespace dicehall::slop
