#include "server/games/chuck/state_json.hpp"

#include <algorithm>

namespace dicehall::chuck {
namespace {

void write_gambler(JsonWriter& json, const Gambler& gambler) {
  json.begin_object().field("credits", gambler.credits).key("bets").begin_array();
  for (const Bet bet : gambler.bets) json.value(name_of(bet));
  json.end_array().field("ready", gambler.ready).key("last");
  if (gambler.last) {
    json.begin_object().field("dice", gambler.last->dice);
    json.field("result", name_of(gambler.last->result)).optional_field("net", gambler.last->net);
    json.optional_field("winning_bets", gambler.last->winning_bets).end_object();
  } else {
    json.null();
  }
  if (gambler.sitting_out) json.field("sitting_out", true);
  if (gambler.too_late) json.field("too_late", true);
  json.end_object();
}

Gambler read_gambler(const JsonValue& json, const std::string& player) {
  Gambler gambler{.player = player,
                  .credits = json["credits"].integer(),
                  .ready = json["ready"].boolean(),
                  .sitting_out = json.find("sitting_out").has_value(),
                  .too_late = json.find("too_late").has_value()};
  const auto names = json["bets"].texts();
  for (const Bet bet : all_bets) {
    if (std::ranges::count(names, name_of(bet)) != 0) gambler.bets.insert(bet);
  }
  if (const auto last = json.find("last")) {
    const auto* result = std::ranges::find(result_names, (*last)["result"].text());
    gambler.last =
        Outcome{(*last)["dice"].integers(), static_cast<Result>(result - result_names.begin())};
    if (const auto net = last->find("net")) gambler.last->net = net->integer();
    if (const auto won = last->find("winning_bets")) gambler.last->winning_bets = won->texts();
  }
  return gambler;
}

}  // namespace

void write_state(JsonWriter& json, const State& state) {
  json.begin_object().field("round", state.rounds_played).field("dice", state.dice);
  json.key("seats").begin_array();
  for (const auto& gambler : state.seats) {
    if (gambler) {
      write_gambler(json, *gambler);
    } else {
      json.null();
    }
  }
  json.end_array();
  if (!state.winners.empty()) json.field("winners", state.winners);
  json.end_object();
}

void save_players(JsonWriter& json, const State& state) {
  json.key("players").begin_array();
  for (const auto& gambler : state.seats) json.value(gambler ? gambler->player : "");
  json.end_array().key("rounds_seated").begin_array();
  for (const auto& gambler : state.seats) json.value(gambler ? gambler->rounds_seated : 0);
  json.end_array().key("departed").begin_array();
  for (const auto& [player, kept] : state.departed) {
    json.begin_object().field("player", player).field("credits", kept.credits);
    json.field("rounds_seated", kept.rounds_seated).optional_field("statistics", kept.statistics);
    json.end_object();
  }
  json.end_array();
}

State restore_state(const JsonValue& saved) {
  const JsonValue shown = saved["state"];
  const auto players = saved["players"].texts();
  State state{.rounds_played = shown["round"].integer()};
  for (const JsonValue& seat : shown["seats"].items(max_seats)) {
    const std::string& player = players.at(state.seats.size());
    state.seats.push_back(seat.is_null() ? std::nullopt
                                         : std::optional(read_gambler(seat, player)));
  }
  if (const auto rounds = saved.find("rounds_seated")) {
    for (const Seat seat : first_seats(state.seats.size())) {
      if (state.seats[seat.index])
        state.at(seat).rounds_seated = rounds->items().at(seat.index).integer();
    }
  }
  if (const auto dice = shown.find("dice")) state.dice = dice->integers();
  if (const auto winners = shown.find("winners")) {
    for (const JsonValue& winner : winners->items()) state.winners.push_back(Seat::read(winner));
  }
  for (const JsonValue& kept : saved["departed"].items()) {
    state.departed[kept["player"].text()] = {
        kept["credits"].integer(), kept.find("rounds_seated") ? kept["rounds_seated"].integer() : 0,
        kept.find("statistics")};
  }
  return state;
}

}  // namespace dicehall::chuck
