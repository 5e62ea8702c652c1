// How a Tournament is written and read. Its messages and its snapshot have the fields of a table's,
// so that whoever reads the one can read the other.

#include "server/shelf/shelf.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall::tournaments {

std::unique_ptr<Tournament> Tournament::from_header(const JsonValue& header) {
  const int version = read_version(header, "rules_version", Terms::newest_rules);
  const auto given = read_as<message::TournamentTerms>(header["options"], Unknown::refused);
  Terms terms(given, game_of_log(header, given.game), version);
  return std::make_unique<Tournament>(TableId::read(header["table"]), std::move(terms), Bytes32{});
}

message::TableSettings Tournament::settings() const {
  const message::TournamentTerms& terms = terms_;
  return {summary(), Written<JsonValue>(JsonWriter().value(terms).take()), is_private()};
}

message::TournamentProgress Tournament::progress() const {
  const std::size_t rounds_to_come =
      is_played_out() ? 0 : terms_.rounds_for(bracket_.entrants.size()) - rounds_drawn();
  const auto still_in = std::ranges::count_if(bracket_.entrants, &Entrant::is_in);
  const auto games_to_come = static_cast<Count>(rounds_to_come * terms_.games_per_round(still_in));
  const Count games_drawn = std::ssize(bracket_.matches);
  return {.entrants = std::ssize(bracket_.entrants),
          .games_in_all = games_drawn + games_to_come,
          .games_finished = games_drawn - unfinished_,
          .rounds_in_all = static_cast<Count>(rounds_drawn() + rounds_to_come),
          .round = terms_.is_swiss() ? std::optional<Count>(rounds_drawn()) : std::nullopt};
}

void Tournament::save_fields(JsonWriter& json) const {
  json.key("seats").raw("[]").key("game").begin_object().field("state", progress());
  json.field("entrants", bracket_.entrants).field("matches", bracket_.matches);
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
    terms_.organiser.name = read_as<message::Person>(*organiser).name;
  if (has_begun()) settle();
}

std::string Tournament::repeat_own(const JsonValue& update, Time now) {
  const JsonValue first = first_event(update);
  const auto happening = read_one_of<event::OfTournament>(first, Unknown::refused);
  if (!happening) first["type"].refuse("cannot happen to a tournament");
  return conduct(*happening, now);
}

}  // namespace dicehall::tournaments
