#pragma once

#include "server/store/postgres/database.hpp"

namespace dicehall::postgres {

std::int64_t present_format();
/// 0 if it holds no store. Throws StoreError if its format is newer than the present one.
std::int64_t format_of(Database& database);
/// Throws StoreError if it has an older format, and a server holds a lease in it. It watches for a
/// few seconds a lease that may be a dead server's.
void refuse_older_servers(Database& database);

/// Brings an empty or older database to the present format. One that is refused is untouched.
void upgrade(Database& database);

}  // namespace dicehall::postgres
