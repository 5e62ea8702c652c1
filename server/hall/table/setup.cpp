#include "server/hall/table/setup.hpp"

#include "server/activity/activity.hpp"
#include "server/shelf/shelf.hpp"

namespace dicehall {

TableSetup TableSetup::read(const JsonValue& header) {
  const GameType& type = game_of_log(header, header["game"].text());
  const int rules_version = Activity::read_version(header, "rules_version", type.version);
  const auto told = read_as<message::LogHeader>(header);
  TableSetup setup{.id = told.table,
                   .type = &type,
                   .options = header["options"],
                   .rules_version = rules_version,
                   .seats = told.seats,
                   .turn_time = std::chrono::seconds(told.turn_seconds),
                   .is_private = told.private_,
                   .rated = told.rated,
                   .reserved = told.reserved,
                   .rematch_of = told.rematch_of,
                   .evening = told.evening};
  const std::size_t seats = header["seats"].items(type.max_seats).size();
  if (seats < type.min_seats) header["seats"].refuse("are too few");
  if (!setup.reserved.empty() && setup.reserved.size() != seats)
    header["reserved"].refuse("must match `seats`");
  if (told.fixture) {
    if (seats != 2) header["fixture"].refuse("is only for two seats");
    setup.fixture = read_fixture(header["fixture"]);
  }
  if (told.practice) {
    if (type.cups && !told.practice_dice)
      header["practice"].refuse("dice under cups are in the log only once the game is over");
    setup.practice = Practice::read(header["practice_dice"]);
    type.fit_practice(*setup.practice, seats);
  }
  return setup;
}

Fixture TableSetup::read_fixture(const JsonValue& json) {
  if (json["players"].items().size() != 2) json["players"].refuse("must be two");
  return read_as<Fixture>(json);
}

AbsenceRules TableSetup::absence_rules() const {
  if (fixture) return absence_rules::fixture;
  if (rated) return absence_rules::rated;
  if (evening && evening->picked) return absence_rules::casual;
  if (rematch_of && turn_time.count() < long_turn_seconds) return absence_rules::rematch;
  return reserved.empty() ? absence_rules::casual : absence_rules::competition;
}

}  // namespace dicehall
