#include <cmath>

#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void write_past_game(JsonWriter& json, const PastGame& game) {
  json.begin_object().field("table", game.table).field("game", game.game);
  json.field("ended", unix_ms(game.ended)).field("result", game.outcome);
  json.key("against").raw(game.against);
  if (game.rating) json.field("rating", std::llround(*game.rating));
  json.end_object();
}

}  // namespace

void write_leaderboard(JsonWriter& json, const std::vector<Standing>& standings) {
  json.key("players").begin_array();
  for (const auto& [player, rating, games] : standings) {
    Occupant::of(player).write_fields(json.begin_object());
    json.field("rating", std::llround(rating.value))
        .field("deviation", std::llround(rating.deviation));
    json.field("games", games).end_object();
  }
  json.end_array();
}

Reply handle(Request& request, const request::Leaderboard& /*asked*/) {
  const auto standings = co_await request.query(&Queries::leaderboard, leaderboard_length);
  JsonWriter json = request.begin_answer("leaderboard");
  write_leaderboard(json, standings);
  request.answer(json);
}

Reply handle(Request& request, const request::History& asked) {
  constexpr std::int64_t games_per_page = 50;
  const auto games = co_await request.query(&Queries::past_games, request.player().id,
                                            asked.before.value_or(INT64_MAX), games_per_page);
  JsonWriter json = request.begin_answer("history");
  json.key("games").begin_array();
  for (const PastGame& game : games) write_past_game(json, game);
  json.end_array();
  if (std::ssize(games) == games_per_page) json.field("next", games.back().number);
  request.answer(json);
}

Reply handle(Request& request, const request::Stats& asked) {
  Room& room = co_await request.room(asked.table);
  JsonWriter json = request.begin_answer("stats");
  room.table.game().write_statistics(json.field("table", asked.table).key("seats"));
  request.answer(json);
}

}  // namespace dicehall
