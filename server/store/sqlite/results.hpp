#pragma once

#include "server/store/sqlite/database.hpp"
#include "server/store/store.hpp"

namespace dicehall::results {

// How games came out, and the ratings that follow from them.

void write(sqlite::Database& database, const record::Result& result);

Rating rating_of(sqlite::Database& database, const PlayerId& player);
std::vector<Standing> leaderboard(sqlite::Database& database, std::int64_t count);
std::vector<PastGame> past_games(sqlite::Database& database, const PlayerId& player,
                                 std::int64_t before, std::int64_t count);

/// Deletes a player's results, and their name from those of their opponents.
void erase(sqlite::Database& database, const Player& player);
/// Deletes some that ended before `cutoff`. True if there may be more.
bool expire(sqlite::Database& database, Time cutoff);

}  // namespace dicehall::results
