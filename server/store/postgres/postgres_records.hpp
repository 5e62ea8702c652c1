#pragma once

#include "server/store/postgres/connection.hpp"
#include "server/store/store.hpp"

namespace dicehall::postgres {

/// Into the open transaction. A failure may show only at the connection's next query.
void send_records(Connection& connection, Queries& queries, const std::vector<Record>& records);

}  // namespace dicehall::postgres
