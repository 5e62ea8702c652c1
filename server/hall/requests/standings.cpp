#include <algorithm>

#include "server/hall/requests/handlers.hpp"
#include "server/tournaments/tournament.hpp"

namespace dicehall {
namespace {

message::Standing as_told(const Standing& standing) {
  const Rating& rating = standing.rating;
  return {{standing.player.id, standing.player.name},
          standing.player.bot,
          rounded(rating.value),
          rounded(rating.deviation),
          standing.games,
          standing.rank,
          rounded(rating.floor()),
          rating.is_provisional()};
}

constexpr std::int64_t games_per_page = 50;

}  // namespace

message::PastGame as_told(const PastGame& game) {
  message::PastGame told{game.table, game.game, unix_ms(game.ended),
                         from_string<GameResult>(game.outcome)};
  told.against.text = game.against;
  if (game.rating) told.rating = rounded(*game.rating);
  if (game.rating_before) told.rating_before = rounded(*game.rating_before);
  return told;
}

std::vector<PastGame> page_of_history(Queries& queries, const PlayerId& player,
                                      const std::function<bool(const std::string&)>& is_wanted,
                                      std::int64_t before) {
  std::vector<PastGame> page;
  for (const std::string& game : queries.games_played(player)) {
    if (game != tournaments::Tournament::in_place_of_a_game && is_wanted(game))
      std::ranges::move(queries.past_games(player, game, before, games_per_page),
                        std::back_inserter(page));
  }
  std::ranges::sort(page, std::greater(), &PastGame::number);
  page.resize(std::min<std::size_t>(page.size(), games_per_page));
  return page;
}

message::Leaderboard leaderboard_of(const GameType& game, const std::vector<Standing>& standings) {
  message::Leaderboard board{game.name};
  for (const Standing& standing : standings) board.players.push_back(as_told(standing));
  return board;
}

Reply handle(Request& request, const request::Leaderboard& asked) {
  const GameType& game = request.settings().game(asked.game);
  const auto read = [&game, player = request.player().id](Queries& queries) {
    return std::pair(queries.leaderboard(game.name, leaderboard_length),
                     queries.standing_of(player, game.name));
  };
  const auto standings = co_await request.query(read);
  message::Leaderboard board = leaderboard_of(game, standings.first);
  if (standings.second) board.you = as_told(*standings.second);
  request.answer(board);
}

Reply handle(Request& request, const request::History& asked) {
  if (asked.game) request.settings().game(*asked.game);
  // Without a game, every rating in the answer is that of the default one.
  const std::function is_wanted = [asked,
                                   shelf = request.settings().shelf()](const std::string& game) {
    const auto is_unrated = [&](const GameType* type) {
      return type->name == game && !type->rated;
    };
    return asked.game ? game == *asked.game
                      : asked.all || game == default_game ||
                            std::ranges::any_of(shelf->types(), is_unrated);
  };
  const auto games = co_await request.query(page_of_history, request.player().id, is_wanted,
                                            asked.before.value_or(INT64_MAX));
  message::History page;
  for (const PastGame& game : games) {
    if (asked.all || game.outcome != "closed") page.games.push_back(as_told(game));
  }
  if (std::ssize(games) == games_per_page) page.next = games.back().number;
  request.answer(page);
}

Reply handle(Request& request, const request::Preview& asked) {
  Room& room = co_await request.room(asked.table);
  const Refusal no_choice(ErrorCode::illegal_action, "there is no choice to preview just now");
  const Table& table = room.table_or(no_choice);
  JsonWriter json;
  if (table.status() != Status::playing || !table.game().ask(&Game::write_preview, json))
    throw Refusal(no_choice);
  request.answer(message::Preview{asked.table, table.seq(), {.text = json.take()}});
}

Reply handle(Request& request, const request::Stats& asked) {
  Room& room = co_await request.room(asked.table);
  JsonWriter seats;
  room.activity->write_statistics(seats);
  message::Stats stats{asked.table};
  stats.seats.text = seats.take();
  request.answer(stats);
}

}  // namespace dicehall
