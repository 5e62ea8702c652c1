#include "server/tournaments/tournament.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/crypto/crypto.hpp"
#include "server/tournaments/pairing.hpp"

namespace dicehall::tournaments {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Refusal(ErrorCode::illegal_action, cause);
}

JsonValue finished(JsonWriter& json) {
  return JsonValue::parse(json.end_object().take());
}

std::vector<Entrant> house_entrants(const std::vector<std::string>& strategies) {
  std::vector<Entrant> entrants;
  entrants.reserve(strategies.size());
  for (const std::string& strategy : strategies) {
    const auto number = 1 + std::ranges::count(entrants, strategy, &Entrant::strategy);
    const std::string name = fmt::format("House ({})", strategy);
    entrants.push_back({{fmt::format("house-{}", entrants.size() + 1),
                         number == 1 ? name : fmt::format("{} {}", name, number)},
                        true,
                        strategy});
  }
  return entrants;
}

}  // namespace

JsonValue event::entered(const Person& person, bool bot) {
  JsonWriter json;
  json.begin_message("entered").field("player", person.player).field("name", person.name);
  return finished(json.field("bot", bot));
}

JsonValue event::withdrew(const std::string& player, Entrant::Status status) {
  JsonWriter json;
  json.begin_message("withdrew").field("player", player);
  return finished(json.field("status", Entrant::status_names.at(static_cast<std::size_t>(status))));
}

JsonValue event::begun(std::string_view draw) {
  JsonWriter json;
  return finished(json.begin_message("begun").field("draw", draw));
}

JsonValue event::paired(std::size_t match, TableId table) {
  JsonWriter json;
  return finished(json.begin_message("paired").field("game", match + 1).field("table", table));
}

JsonValue event::scored(std::size_t match, const Result& result) {
  JsonWriter json;
  result.write_fields(json.begin_message("scored").field("game", match + 1));
  return finished(json);
}

Tournament::Tournament(TableId id, Terms terms, const Bytes32& dice_key)
    : Activity({.kind = Kind::tournament,
                .id = id,
                .game_name = in_place_of_a_game,
                .rules_version = terms.rules_version,
                .creator = terms.organiser.player,
                .is_private = true,
                .is_lasting = true},
               TableDice({}, dice_key, 0)),
      terms_(std::move(terms)),
      bracket_{house_entrants(terms_.house)} {}

std::string Tournament::conduct(const JsonValue& event, Time now) {
  if (over()) refuse("the tournament is over");
  apply(event);
  if (has_begun()) {
    status_ = Status::playing;
    settle();
  }
  if (is_played_out()) end({.reason = std::string(Outcome::finished)});
  JsonWriter events = begin_events();
  return write_update("null", events.value(event), now);
}

void Tournament::apply(const JsonValue& event) {
  const std::string& type = event["type"].text();
  if (type != "paired") written_standings = {};
  if (type == "entered") {
    enter(event);
  } else if (type == "withdrew") {
    withdraw(event);
  } else if (type == "begun") {
    begin(event);
  } else if (type == "paired") {
    pair(event);
  } else if (type == "scored") {
    score(event);
  } else {
    event["type"].refuse("cannot happen to a tournament");
  }
}

void Tournament::enter(const JsonValue& event) {
  Entrant entrant{Person::read(event), event["bot"].boolean()};
  if (has_begun()) refuse("the tournament has started, so it is too late to enter; you may watch");
  if (bracket_.place_of(entrant.player)) refuse("you have entered already");
  if (std::ranges::count(barred_, entrant.player) != 0)
    refuse("the organiser has removed you from this tournament");
  if (bracket_.entrants.size() >= terms_.capacity()) {
    throw Refusal(ErrorCode::table_full,
                  fmt::format("the tournament is full, with {} entrants", terms_.capacity()));
  }
  bracket_.entrants.push_back(std::move(entrant));
}

void Tournament::withdraw(const JsonValue& event) {
  constexpr std::size_t max_barred = 1000;
  const std::string& player = event["player"].text();
  const Entrant::Status status = Entrant::read_status(event["status"]);
  if (!has_entrant(player)) refuse("that player is not in the tournament");
  if (has_begun()) {
    bracket_.entrants.at(bracket_.place_of(player).value()).status = status;
    return;
  }
  std::erase_if(bracket_.entrants,
                [&](const Entrant& entrant) { return entrant.player == player; });
  if (status == Entrant::Status::removed) barred_.push_back(player);
  if (barred_.size() > max_barred) barred_.erase(barred_.begin());
}

void Tournament::begin(const JsonValue& event) {
  const std::string& draw = event["draw"].text();
  if (has_begun()) refuse("it has already started");
  if (bracket_.entrants.size() < 2) refuse("it takes two entrants or more");
  // So that entering early or late gains no seat, opponent or bye.
  std::ranges::sort(bracket_.entrants, {},
                    [&](const Entrant& entrant) { return sha256(draw + entrant.player); });
  const std::size_t rounds_known =
      terms_.is_swiss ? 1 : terms_.rounds_for(bracket_.entrants.size());
  while (rounds_drawn() < rounds_known) add_round();
}

void Tournament::pair(const JsonValue& event) {
  Match& match = match_in(event);
  if (!match.is_waiting()) refuse("that game has had a table or a result already");
  match.table = read_table_id(event["table"]);
}

void Tournament::score(const JsonValue& event) {
  Match& match = match_in(event);
  if (!match.is_under_way()) refuse("that game is not being played");
  const Result& result = match.result.emplace(Result::read(event));
  for (const std::size_t seat : {0, 1}) {
    Entrant& entrant = bracket_.entrants[match.places.at(seat)];
    if (result.is_walked_over(seat) && entrant.is_in()) ++entrant.absences;
    const bool has_missed = result.half_points.at(seat) == 0 &&
                            (result.reason == Result::walkover || result.reason == "timed_out");
    entrant.games_missed = has_missed ? entrant.games_missed + 1 : 0;
    if (entrant.games_missed >= max_games_missed && entrant.is_in())
      entrant.status = Entrant::Status::absent;
  }
}

Match& Tournament::match_in(const JsonValue& event) {
  return bracket_.matches[event["game"].integer(1, std::ssize(bracket_.matches)) - 1];
}

void Tournament::add_round() {
  const std::size_t round = rounds_drawn();
  for (Pair pair : terms_.is_swiss ? swiss_round(bracket_, terms_.rules_version)
                                   : round_robin_round(bracket_.entrants.size(), round)) {
    for (std::size_t game = 0; game < terms_.games_per_pair; ++game) {
      Match& match = bracket_.matches.emplace_back(Match{round + 1, pair});
      if (match.is_bye()) match.result = Result{{2, 0}, std::string(Result::bye)};
      std::swap(pair[0], pair[1]);
    }
  }
}

/// Gives away the games of those who are out, and draws the next round once the last is done.
void Tournament::settle() {
  const auto half_points_of = [this](Place place) {
    return bracket_.entrants[place].is_in() ? 2 : 0;
  };
  for (Match& match : bracket_.matches) {
    const std::array half_points{half_points_of(match.places[0]), half_points_of(match.places[1])};
    if (match.is_waiting() && half_points != std::array{2, 2})
      match.result = Result{half_points, std::string(Result::walkover)};
  }
  const auto count_unfinished = [this] {
    return std::ranges::count_if(bracket_.matches,
                                 [](const Match& match) { return !match.result; });
  };
  if (count_unfinished() == 0 && rounds_drawn() < terms_.rounds_for(bracket_.entrants.size()) &&
      std::ranges::count_if(bracket_.entrants, &Entrant::is_in) >= 2) {
    add_round();
  }
  unfinished_ = count_unfinished();
}

void Tournament::set_name(const PlayerId& player, std::string_view name) {
  written_standings = {};
  if (const auto place = bracket_.place_of(player)) bracket_.entrants[*place].name = name;
  if (player == creator()) terms_.organiser.name = name;
}

void Tournament::erase(const PlayerId& player) {
  set_name(player, erased_name);
  if (player == creator()) terms_.name = erased_title;
  if (std::ranges::count(members(), player) != 0) forgotten_.push_back(player);
}

std::optional<std::string> Tournament::name_of(const PlayerId& player) const {
  if (std::ranges::count(members(), player) == 0) return {};
  const auto place = bracket_.place_of(player);
  return place ? bracket_.entrants[*place].name : terms_.organiser.name;
}

bool Tournament::is_ready() const {
  return !has_begun() && bracket_.entrants.size() >= 2 &&
         std::ranges::count(bracket_.entrants, std::optional<std::string>(), &Entrant::strategy) >=
             static_cast<std::int64_t>(terms_.starts_with.value_or(INT64_MAX));
}

bool Tournament::has_entrant(const std::string& player) const {
  const auto place = bracket_.place_of(player);
  return place && bracket_.entrants[*place].is_in();
}

std::vector<PlayerId> Tournament::members() const {
  std::vector<PlayerId> players{creator()};
  for (const Entrant& entrant : bracket_.entrants) {
    if (!entrant.strategy && entrant.player != players.front()) players.push_back(entrant.player);
  }
  for (const std::string& player : forgotten_) std::erase(players, player);
  return players;
}

std::vector<std::size_t> Tournament::playable_matches() const {
  std::vector<bool> is_busy(bracket_.entrants.size());
  std::size_t at_once = 0;
  const auto occupy = [&](const Match& match) {
    for (const Place place : match.places) is_busy[place] = !bracket_.entrants[place].strategy;
    ++at_once;
  };
  for (const Match& match : bracket_.matches) {
    if (match.is_under_way()) occupy(match);
  }
  std::vector<std::size_t> playable;
  for (std::size_t i = 0; i < bracket_.matches.size() && at_once < max_games_at_once; ++i) {
    const Match& match = bracket_.matches[i];
    if (!match.is_waiting() || is_busy[match.places[0]] || is_busy[match.places[1]]) continue;
    occupy(match);
    playable.push_back(i);
  }
  return playable;
}

}  // namespace dicehall::tournaments
