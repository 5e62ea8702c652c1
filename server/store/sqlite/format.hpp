#pragma once

#include <string>

#include "server/store/sqlite/database.hpp"

namespace dicehall::sqlite {

inline constexpr std::int64_t present_format = 10;
/// A store has it while its updates move into folds, and so has the SQL tables of both.
inline constexpr std::int64_t folding_format = 7;

/// Opens a file that exists, and may be empty. One of a newer format, or of another program, is
/// refused untouched.
Database open_known_format(const std::string& file);

/// Takes an empty or older database.
void upgrade(Database& database, std::int64_t to = present_format);

}  // namespace dicehall::sqlite
