#include "server/tournaments/terms.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "server/games/registry.hpp"

namespace dicehall::tournaments {
namespace {

constexpr std::int64_t max_games_per_pair = 20;
constexpr std::int64_t max_rounds = 20;
constexpr std::int64_t max_wait_seconds = 24L * 60 * 60;

/// With the defaults filled in.
JsonValue options_for(const GameType& type, const JsonValue& json) {
  if (type.min_seats > 2 || type.max_seats < 2) json["game"].refuse("is not a game for two");
  const auto game = type.create(json.find("options").value_or(JsonValue::parse("{}")), 2);
  if (const auto option = game->missing_for_an_end()) {
    throw Refusal(
        ErrorCode::bad_request,
        fmt::format("`options.{}` is needed, or no game of {} would end", *option, type.title));
  }
  return JsonValue::parse(game->options());
}

std::vector<std::string> read_house(const JsonValue& house, const GameType& type) {
  if (house.items(Terms::max_house_entrants).size() > 1 && type.drop_in)
    house.refuse("can have only one bot in this game, where the house waits for a player");
  for (const std::string& strategy : house.texts()) require_strategy(type, strategy, 2, "house");
  return house.texts();
}

}  // namespace

Terms Terms::read(const JsonValue& json, Person organiser, std::chrono::seconds usual_turn_time) {
  const GameType& type = game_type(json.find("game") ? json["game"].text() : default_game);
  Terms terms{json["name"].text(), std::move(organiser), &type, options_for(type, json),
              usual_turn_time};
  if (const auto seconds = json.find("turn_seconds"))
    terms.turn_time = std::chrono::seconds(seconds->integer(0, max_turn_seconds));
  if (const auto seconds = json.find("wait_seconds"))
    terms.time_to_come = std::chrono::seconds(seconds->integer(0, max_wait_seconds));
  if (const auto games = json.find("games_per_pair"))
    terms.games_per_pair = games->integer(1, max_games_per_pair);
  if (const auto system = json.find("system")) {
    terms.is_swiss = system->text() == "swiss";
    if (!terms.is_swiss && system->text() != "round_robin")
      system->refuse(R"(must be "round_robin" or "swiss")");
  }
  if (const auto rounds = json.find("rounds")) {
    if (!terms.is_swiss) rounds->refuse("is only for the Swiss system");
    terms.rounds = rounds->integer(1, max_rounds);
  }
  if (const auto house = json.find("house")) terms.house = read_house(*house, type);
  if (const auto count = json.find("starts_with")) {
    terms.starts_with =
        count->integer(terms.house.empty() ? 2 : 1,
                       static_cast<std::int64_t>(terms.capacity() - terms.house.size()));
  }
  return terms;
}

void Terms::write_fields(JsonWriter& json) const {
  json.field("name", name).field("organiser", organiser).field("game", game->name);
  json.field("options", options).field("turn_seconds", turn_time.count());
  json.field("wait_seconds", time_to_come.count()).field("games_per_pair", games_per_pair);
  json.field("system", is_swiss ? "swiss" : "round_robin").optional_field("rounds", rounds);
  json.field("house", house).optional_field("starts_with", starts_with);
}

std::size_t Terms::rounds_for(std::size_t entrants) const {
  if (entrants < 2) return 0;
  const std::size_t to_meet_all = entrants - 1 + entrants % 2;
  // Enough to leave only one who has won every round.
  const auto usual = static_cast<std::size_t>(std::bit_width(entrants - 1));
  return is_swiss ? std::min(rounds.value_or(usual), to_meet_all) : to_meet_all;
}

std::size_t Terms::games_per_round(std::size_t entrants) const {
  return games_per_pair * ((entrants + (is_swiss ? 1 : 0)) / 2);
}

std::size_t Terms::capacity() const {
  std::size_t entrants = max_entrants;
  while (rounds_for(entrants) * games_per_round(entrants) > max_games) --entrants;
  return entrants;
}

}  // namespace dicehall::tournaments
