#pragma once

#include <string>

namespace dicehall::sqlite {

/// A statement that is written for PostgreSQL, as SQLite must be given it.
std::string respell(std::string sql);

}  // namespace dicehall::sqlite
