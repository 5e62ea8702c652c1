#pragma once

#include <set>
#include <span>

#include "server/cluster/envelope.hpp"
#include "server/cluster/parcel.hpp"
#include "server/store/postgres/postgres_store.hpp"

// Who holds what, as the database has it. Each of these runs inside a commit.

namespace dicehall::cluster {

struct RollCall {
  std::set<NodeId> nodes;  ///< Those with a lease.
  bool others_are_on_the_bus = false;
  bool revoked_a_lease = false;
};

/// Records whether this node can reach the others, and may revoke the leases that have run out.
RollCall call_the_roll(PostgresStore& store, bool on_the_bus, bool may_revoke);

/// For each subject, the node that is to serve it, or nothing for a table that is between owners.
/// A finished table, a new key or the queue that has no node becomes this one's.
std::vector<std::optional<NodeId>> find_owners(PostgresStore& store, NodeId self,
                                               std::span<const Subject> subjects);

}  // namespace dicehall::cluster
