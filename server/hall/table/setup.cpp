#include "server/hall/table/setup.hpp"

#include "server/activity/activity.hpp"
#include "server/games/registry.hpp"

namespace dicehall {

Occupant Occupant::house(std::string_view strategy) {
  return {"house", "House (" + std::string(strategy) + ")", true, std::string(strategy)};
}

Occupant Occupant::read(const JsonValue& json) {
  Occupant occupant{json["player"].text(), json["name"].text(), json["bot"].boolean()};
  if (const auto strategy = json.find("strategy")) occupant.strategy = strategy->text();
  return occupant;
}

void Occupant::write(JsonWriter& json) const {
  write_fields(json.begin_object());
  json.end_object();
}

void Occupant::write_fields(JsonWriter& json) const {
  json.field("player", player).field("name", name).field("bot", bot);
  json.optional_field("strategy", strategy);
}

TableSetup TableSetup::read(const JsonValue& header) {
  TableSetup setup{
      .id = read_table_id(header["table"]),
      .type = &game_type(header["game"].text()),
      .options = header["options"],
      .turn_time = std::chrono::seconds(header["turn_seconds"].integer(0, max_turn_seconds)),
      .is_private = header["private"].boolean()};
  for (const JsonValue& seat : header["seats"].items(setup.type->max_seats)) {
    setup.seats.push_back(seat.is_null() ? std::nullopt : std::optional(Occupant::read(seat)));
  }
  if (setup.seats.size() < setup.type->min_seats) header["seats"].refuse("are too few");
  setup.rules_version = Activity::read_version(header, "rules_version", setup.type->version);
  setup.rated = header["rated"].boolean();
  if (const auto reserved = header.find("reserved")) {
    setup.reserved = reserved->texts_or_nulls(max_seats);
    if (setup.reserved.size() != setup.seats.size()) reserved->refuse("must match `seats`");
  }
  if (const auto before = header.find("rematch_of")) setup.rematch_of = read_table_id(*before);
  if (const auto fixture = header.find("fixture")) {
    if (setup.seats.size() != 2) fixture->refuse("is only for two seats");
    setup.fixture = Fixture::read(*fixture);
  }
  if (header["practice"].boolean()) {
    setup.practice = Practice::read(header["practice_dice"]);
    setup.type->code.fit_practice(*setup.practice, setup.seats.size());
  }
  return setup;
}

AbsenceRules TableSetup::absence_rules() const {
  if (fixture) return absence_rules::fixture;
  if (rated) return absence_rules::rated;
  if (rematch_of) return absence_rules::rematch;
  return reserved.empty() ? absence_rules::casual : absence_rules::competition;
}

}  // namespace dicehall
