#include <algorithm>
#include <cmath>

#include "server/games/registry.hpp"
#include "server/hall/requests/handlers.hpp"

namespace dicehall {
namespace {

void write_standing(JsonWriter& json, const Standing& standing) {
  const Rating& rating = standing.rating;
  Occupant::of(standing.player).write_fields(json.begin_object());
  json.field("rating", std::llround(rating.value))
      .field("deviation", std::llround(rating.deviation));
  json.field("games", standing.games).field("rank", standing.rank);
  json.field("floor", std::llround(rating.floor())).field("provisional", rating.is_provisional());
  json.end_object();
}

constexpr std::int64_t games_per_page = 50;

/// Without a game, every rating in the answer is that of the default one.
std::vector<std::string> games_meant_by(const request::History& asked) {
  if (asked.game) return {game_type(*asked.game).name};
  std::vector<std::string> names;
  for (const GameType& game : game_types()) {
    if (asked.all || game.name == default_game || !game.rated) names.push_back(game.name);
  }
  return names;
}

}  // namespace

void write_past_game(JsonWriter& json, const PastGame& game) {
  json.begin_object().field("table", game.table).field("game", game.game);
  json.field("ended", unix_ms(game.ended)).field("result", game.outcome);
  json.key("against").raw(game.against);
  if (game.rating) json.field("rating", std::llround(*game.rating));
  if (game.rating_before) json.field("rating_before", std::llround(*game.rating_before));
  json.end_object();
}

std::vector<PastGame> page_of_history(Queries& queries, const PlayerId& player,
                                      const std::vector<std::string>& games, std::int64_t before) {
  std::vector<PastGame> page;
  for (const std::string& game : games)
    std::ranges::move(queries.past_games(player, game, before, games_per_page),
                      std::back_inserter(page));
  std::ranges::sort(page, std::greater(), &PastGame::number);
  page.resize(std::min<std::size_t>(page.size(), games_per_page));
  return page;
}

void write_leaderboard(JsonWriter& json, const GameType& game,
                       const std::vector<Standing>& standings) {
  json.field("game", game.name).key("players").begin_array();
  for (const Standing& standing : standings) write_standing(json, standing);
  json.end_array();
}

Reply handle(Request& request, const request::Leaderboard& asked) {
  const GameType& game = game_type(asked.game);
  const auto read = [&game, player = request.player().id](Queries& queries) {
    return std::pair(queries.leaderboard(game.name, leaderboard_length),
                     queries.standing_of(player, game.name));
  };
  const auto standings = co_await request.query(read);
  JsonWriter json = request.begin_answer("leaderboard");
  write_leaderboard(json, game, standings.first);
  if (standings.second) write_standing(json.key("you"), *standings.second);
  request.answer(json);
}

Reply handle(Request& request, const request::History& asked) {
  const auto games =
      co_await request.query(page_of_history, request.player().id, games_meant_by(asked),
                             asked.before.value_or(INT64_MAX));
  JsonWriter json = request.begin_answer("history");
  json.key("games").begin_array();
  for (const PastGame& game : games) {
    if (asked.all || game.outcome != "closed") write_past_game(json, game);
  }
  json.end_array();
  if (std::ssize(games) == games_per_page) json.field("next", games.back().number);
  request.answer(json);
}

Reply handle(Request& request, const request::Preview& asked) {
  Room& room = co_await request.room(asked.table);
  JsonWriter json = request.begin_answer("preview");
  json.field("table", asked.table).field("seq", room.table.seq());
  if (room.table.status() != Table::Status::playing || !room.table.game().write_preview(json))
    throw Refusal(ErrorCode::illegal_action, "there is no choice to preview just now");
  request.answer(json);
}

Reply handle(Request& request, const request::Stats& asked) {
  Room& room = co_await request.room(asked.table);
  JsonWriter json = request.begin_answer("stats");
  room.table.game().write_statistics(json.field("table", asked.table).key("seats"));
  request.answer(json);
}

}  // namespace dicehall
