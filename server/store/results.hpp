#pragma once

#include "server/store/sqlite.hpp"
#include "server/store/store.hpp"

namespace dicehall::results {

// How games came out, and the ratings that follow from them.

inline constexpr const char* schema = R"(
  CREATE TABLE results (
    number INTEGER PRIMARY KEY, player TEXT NOT NULL, table_id INTEGER NOT NULL,
    ended INTEGER NOT NULL, game TEXT NOT NULL, outcome TEXT NOT NULL, against TEXT NOT NULL,
    rating REAL);
  CREATE INDEX results_by_player ON results (player);

  CREATE TABLE ratings (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE, rating REAL NOT NULL,
    deviation REAL NOT NULL, volatility REAL NOT NULL, games INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX ratings_by_rank ON ratings (rating - 2 * deviation);
)";

void write(sqlite::Database& database, const record::Result& result);

Rating rating_of(sqlite::Database& database, const PlayerId& player);
std::vector<Standing> leaderboard(sqlite::Database& database, std::int64_t count);
std::vector<PastGame> past_games(sqlite::Database& database, const PlayerId& player,
                                 std::int64_t before, std::int64_t count);

/// Deletes some that ended before `cutoff`. True if there may be more.
bool expire(sqlite::Database& database, Time cutoff);

}  // namespace dicehall::results
