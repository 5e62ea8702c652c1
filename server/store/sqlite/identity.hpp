#pragma once

#include "server/store/sqlite/database.hpp"
#include "server/store/types.hpp"

// A store records the inode and the change time of an empty file beside it, which is touched at
// each start and stop. No copy can keep those, and a copy of the store alone records earlier ones.

namespace dicehall::sqlite {

/// Why the store in `file` may be a copy, if it may.
std::optional<std::string_view> sign_of_a_copy(Database& database, const std::string& file,
                                               Time now);

/// From now on, only this very store passes for the original. False if that could not be written,
/// and then it does not either.
bool renew_identity(Database& database, const std::string& file, bool needs_new_dice);

}  // namespace dicehall::sqlite
