// How a Tournament is written and read. Its messages and its snapshot have the fields of a table's,
// so that whoever reads the one can read the other.

#include "server/tournaments/tournament.hpp"

namespace dicehall::tournaments {

std::unique_ptr<Tournament> Tournament::from_header(const JsonValue& header) {
  const JsonValue given = header["options"];
  given.allow_only({"name", "organiser", "game", "options", "turn_seconds", "wait_seconds",
                    "games_per_pair", "system", "rounds", "house", "starts_with"});
  Terms terms = Terms::read(given, Person::read(given["organiser"]), {});
  terms.rules_version = read_version(header, "rules_version", Terms::newest_rules);
  return std::make_unique<Tournament>(read_table_id(header["table"]), std::move(terms), Bytes32{});
}

void Tournament::write_listing_fields(JsonWriter& json) const {
  json.field("table", id()).field("game", game_name()).field("status", to_string(status_));
  json.key("seats").raw("[]").field("turn_seconds", 0);
}

void Tournament::write_settings_fields(JsonWriter& json) const {
  write_listing_fields(json);
  terms_.write_fields(json.key("options").begin_object());
  json.end_object().field("private", true).field("practice", false).field("rated", false);
}

void Tournament::write_joined_fields(JsonWriter& json, Time now) const {
  write_settings_fields(json);
  json.field("creator", creator()).field("analysis", false).field("seq", seq());
  write_position_fields(json.field("at", shown(now)).optional_field("outcome", outcome()));
  dice_.write_joined_fields(json.key("seals").raw("[]"));
  if (!over()) dice_.write_commit(json);
}

/// Only the progress, since every update has it.
void Tournament::write_position_fields(JsonWriter& json) const {
  write_progress_fields(json.key("state").begin_object());
  json.end_object().key("waiting").raw("[]");
}

void Tournament::write_progress_fields(JsonWriter& json) const {
  const std::size_t entrants = bracket_.entrants.size();
  const std::size_t rounds_to_come =
      is_played_out() ? 0 : terms_.rounds_for(entrants) - rounds_drawn();
  const auto still_in = std::ranges::count_if(bracket_.entrants, &Entrant::is_in);
  const std::size_t games_to_come = rounds_to_come * terms_.games_per_round(still_in);
  json.field("entrants", entrants).field("games_in_all", bracket_.matches.size() + games_to_come);
  json.field("games_finished", bracket_.matches.size() - unfinished_);
  json.field("rounds_in_all", rounds_drawn() + rounds_to_come);
  if (terms_.is_swiss) json.field("round", rounds_drawn());
}

void Tournament::save_fields(JsonWriter& json) const {
  json.key("seats").raw("[]").key("game").begin_object();
  write_progress_fields(json.key("state").begin_object());
  json.end_object().field("entrants", bracket_.entrants).field("matches", bracket_.matches);
  json.field("barred", barred_).field("renamed", forgotten_).field("organiser", terms_.organiser);
  write_statistics(json.key("statistics"));
  dice_.save(json.end_object().key("dice"));
}

void Tournament::restore(const StoredTable& stored, const JsonValue& snapshot, Time now) {
  load_progress(snapshot);
  if (over() && !outcome()) snapshot["outcome"].refuse("is missing");
  load(snapshot["game"]);
  dice_.restore(snapshot["dice"]);
  redo_stored(stored, now);
}

void Tournament::load(const JsonValue& saved) {
  bracket_ = {};
  const auto entrants = saved["entrants"].items(Terms::max_entrants);
  for (const JsonValue& entrant : entrants) bracket_.entrants.push_back(Entrant::read(entrant));
  for (const JsonValue& match : saved["matches"].items(Terms::max_games))
    bracket_.matches.push_back(Match::read(match, bracket_.entrants.size()));
  for (Place place = 0; place < entrants.size(); ++place) {
    const auto counted = entrants[place].find("absences");
    bracket_.entrants[place].absences =
        counted ? counted->integer<int>(0) : bracket_.likely_absences(place);
  }
  barred_ = saved["barred"].texts();
  forgotten_ = saved["renamed"].texts();
  if (const auto organiser = saved.find("organiser"))
    terms_.organiser.name = Person::read(*organiser).name;
  if (has_begun()) settle();
}

std::string Tournament::repeat_own(const JsonValue& update, Time now) {
  return conduct(first_event(update), now);
}

}  // namespace dicehall::tournaments
