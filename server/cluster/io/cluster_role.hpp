#pragma once

#include <string>
#include <vector>

#include "server/net/role.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace dicehall::cluster {

/// The store must have been opened as a member. It must outlive the role.
MakeRole member_of_cluster(PostgresStore& store, const std::vector<std::string>& nats_urls,
                           const std::string& nats_ca_file);

}  // namespace dicehall::cluster
