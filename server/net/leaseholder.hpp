#pragma once

#include "server/net/role.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace dicehall {

/// The only server on a PostgreSQL database. The store must outlive the role.
MakeRole leaseholder(PostgresStore& store);

}  // namespace dicehall
