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

std::vector<Entrant> house_entrants(const std::vector<std::string>& strategies) {
  std::vector<Entrant> entrants;
  entrants.reserve(strategies.size());
  for (const std::string& strategy : strategies) {
    const auto number = 1 + std::ranges::count(entrants, strategy, &Entrant::strategy);
    const std::string name = fmt::format("House ({})", strategy);
    const message::Person person{fmt::format("house-{}", entrants.size() + 1),
                                 number == 1 ? name : fmt::format("{} {}", name, number)};
    entrants.push_back({{person, true, strategy}});
  }
  return entrants;
}

}  // namespace

Tournament::Tournament(TableId id, Terms terms, const Bytes32& dice_key)
    : Activity({.kind = Kind::tournament,
                .id = id,
                .game_name = in_place_of_a_game,
                .rules_version = terms.rules_version,
                .script = terms.type->script,
                .creator = terms.organiser.player,
                .is_private = true,
                .is_lasting = true},
               TableDice({}, dice_key, 0)),
      terms_(std::move(terms)),
      bracket_{house_entrants(terms_.house)} {}

std::string Tournament::conduct(const event::OfTournament& happening, Time now) {
  if (over()) refuse("the tournament is over");
  std::visit([this](const auto& one) { apply(one); }, happening);
  if (!std::holds_alternative<event::Paired>(happening)) written_standings = {};
  if (has_begun()) {
    status_ = Status::playing;
    settle();
  }
  if (is_played_out()) end({.reason = Ending::finished});
  return std::visit([&](const auto& one) { return write_update(one, now); }, happening);
}

void Tournament::apply(const event::Entered& entered) {
  Entrant entrant{{{entered.player, entered.name}, entered.bot}};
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

void Tournament::apply(const event::Withdrew& withdrew) {
  constexpr std::size_t max_barred = 1000;
  const PlayerId& player = withdrew.player;
  if (!has_entrant(player)) refuse("that player is not in the tournament");
  if (has_begun()) {
    bracket_.entrants.at(bracket_.place_of(player).value()).status = withdrew.status;
    return;
  }
  std::erase_if(bracket_.entrants,
                [&](const Entrant& entrant) { return entrant.player == player; });
  if (withdrew.status == EntrantStatus::removed) barred_.push_back(player);
  if (barred_.size() > max_barred) barred_.erase(barred_.begin());
}

/// A Swiss round that is over stays as it is, since the next was drawn from it.
void Tournament::apply(const event::Readmitted& readmitted) {
  const auto place = bracket_.place_of(readmitted.player);
  if (!place || std::ranges::count(forgotten_, readmitted.player) != 0)
    refuse("that player is not in the standings");
  if (bracket_.entrants[*place].status == EntrantStatus::withdrawn)
    refuse("that player has withdrawn by their own choice");
  bracket_.entrants[*place].status = EntrantStatus::in;
  bracket_.entrants[*place].games_missed = 0;
  for (Match& match : bracket_.matches) {
    if (match.has(*place) && !match.table && !match.is_bye() &&
        (!terms_.is_swiss() || match.round == rounds_drawn()))
      match.result.reset();
  }
}

void Tournament::apply(const event::Begun& begun) {
  if (has_begun()) refuse("it has already started");
  if (bracket_.entrants.size() < 2) refuse("it takes two entrants or more");
  // So that entering early or late gains no seat, opponent or bye.
  std::ranges::sort(bracket_.entrants, {},
                    [&](const Entrant& entrant) { return sha256(begun.draw + entrant.player); });
  const std::size_t rounds_known =
      terms_.is_swiss() ? 1 : terms_.rounds_for(bracket_.entrants.size());
  while (rounds_drawn() < rounds_known) add_round();
}

void Tournament::apply(const event::Paired& paired) {
  Match& match = match_numbered(paired.game);
  if (!match.is_waiting()) refuse("that game has had a table or a result already");
  match.table = paired.table;
}

void Tournament::apply(const event::Scored& scored) {
  Match& match = match_numbered(scored.game);
  if (!match.is_under_way()) refuse("that game is not being played");
  const Result& result = match.result.emplace(Result::of(scored));
  for (const std::size_t seat : {0, 1}) {
    Entrant& entrant = bracket_.entrants[match.places.at(seat)];
    if (result.is_walked_over(seat) && entrant.is_in()) ++entrant.absences;
    const bool has_missed = result.half_points.at(seat) == 0 &&
                            (result.reason == Result::walkover || result.reason == "timed_out");
    entrant.games_missed = has_missed ? entrant.games_missed + 1 : 0;
    if (entrant.games_missed >= max_games_missed && entrant.is_in())
      entrant.status = EntrantStatus::absent;
  }
}

Match& Tournament::match_numbered(Count game) {
  if (game < 1 || game > std::ssize(bracket_.matches)) refuse("there is no such game");
  return bracket_.matches[game - 1];
}

void Tournament::add_round() {
  const std::size_t round = rounds_drawn();
  for (Pair pair : terms_.is_swiss() ? swiss_round(bracket_, terms_.rules_version)
                                     : round_robin_round(bracket_.entrants.size(), round)) {
    for (Count game = 0; game < terms_.games_per_pair; ++game) {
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
             terms_.starts_with.value_or(INT64_MAX);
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
