#pragma once

#include "server/store/postgres/database.hpp"

namespace dicehall::postgres {

/// Brings an empty or older database to the present format. A newer one is refused untouched.
void upgrade(Database& database);

}  // namespace dicehall::postgres
