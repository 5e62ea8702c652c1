#pragma once

#include <string>
#include <vector>

#include "server/net/relay.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace dicehall::cluster {

/// What makes a server one node of a cluster. Its store must have been opened as a member.
std::unique_ptr<Relay> make_node(Driver& driver, PostgresStore& store,
                                 const std::vector<std::string>& nats_urls);

}  // namespace dicehall::cluster
