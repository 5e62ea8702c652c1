#pragma once

#include <string>

#include "server/store/sqlite/database.hpp"

namespace dicehall::sqlite {

/// Opens a file that exists, and may be empty. One of a newer format, or of another program, is
/// refused untouched.
Database open_known_format(const std::string& file);

/// Brings an empty or older database to the present format.
void upgrade(Database& database);

}  // namespace dicehall::sqlite
