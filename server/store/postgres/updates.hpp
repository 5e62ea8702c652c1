#pragma once

#include "server/store/postgres/database.hpp"
#include "server/store/types.hpp"

namespace dicehall::postgres {

/// As `Queries::updates`, on any connection.
std::vector<std::string> updates_of(Database& database, TableId id, Seq after, Seq last);

}  // namespace dicehall::postgres
