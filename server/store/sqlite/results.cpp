#include "server/store/sqlite/results.hpp"

#include "server/store/erasure.hpp"
#include "server/store/rows.hpp"

namespace dicehall::results {
namespace {

void set_rating(sqlite::Database& database, const PlayerId& player, const Rating& rating) {
  database.run(
      "INSERT INTO ratings SELECT id, ?2, ?3, ?4, 1 FROM players WHERE id = ?1"
      " ON CONFLICT DO UPDATE SET rating = ?2, deviation = ?3, volatility = ?4, games = games + 1",
      player, rating.value, rating.deviation, rating.volatility);
}

}  // namespace

void write(sqlite::Database& database, const record::Result& result) {
  std::optional<std::array<Rating, 2>> after;
  if (result.rated) {
    after = result.ratings_after({rating_of(database, result.seats.at(0).player),
                                  rating_of(database, result.seats.at(1).player)});
  }
  for (std::size_t i = 0; i < result.seats.size(); ++i) {
    const auto& seat = result.seats[i];
    if (after) set_rating(database, seat.player, after->at(i));
    database.run("INSERT INTO results VALUES (NULL,?,?,?,?,?,?,?)", seat.player,
                 result.table.number, unix_ms(result.ended), result.game, seat.outcome,
                 seat.against, after ? std::optional(after->at(i).value) : std::nullopt);
  }
}

Rating rating_of(sqlite::Database& database, const PlayerId& player) {
  auto row =
      database.query("SELECT rating, deviation, volatility FROM ratings WHERE player = ?", player);
  return row.next() ? Rating{row.real(0), row.real(1), row.real(2)} : Rating{};
}

std::vector<Standing> leaderboard(sqlite::Database& database, std::int64_t count) {
  auto rows = database.query(
      "SELECT id, name, bot, last_seen, rating, deviation, games FROM ratings"
      " CROSS JOIN players ON id = player ORDER BY rating - 2 * deviation DESC LIMIT ?",
      count);
  return standings_in(std::move(rows));
}

std::vector<PastGame> past_games(sqlite::Database& database, const PlayerId& player,
                                 std::int64_t before, std::int64_t count) {
  auto rows = database.query(
      "SELECT number, table_id, ended, game, outcome, against, rating"
      " FROM results WHERE player = ? AND number < ? ORDER BY number DESC LIMIT ?",
      player, before, count);
  return past_games_in(std::move(rows));
}

void erase(sqlite::Database& database, const Player& player) {
  auto rows = database.query(
      "SELECT number, against FROM results"
      " WHERE player <> ?1 AND table_id IN (SELECT table_id FROM results WHERE player = ?1)",
      player.id);
  std::vector<std::pair<std::int64_t, std::string>> changed;
  while (rows.next()) changed.emplace_back(rows.integer(0), without_name(rows.text(1), player));
  for (const auto& [number, against] : changed)
    database.run("UPDATE results SET against = ? WHERE number = ?", against, number);
  database.run("DELETE FROM results WHERE player = ?", player.id);
}

bool expire(sqlite::Database& database, Time cutoff) {
  constexpr std::int64_t at_once = 100;
  database.run(
      "DELETE FROM results WHERE ended < ? AND number < (SELECT min(number) FROM results) + ?",
      unix_ms(cutoff), at_once);
  return database.rows_changed() != 0;
}

}  // namespace dicehall::results
