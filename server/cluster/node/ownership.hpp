#pragma once

#include <map>
#include <set>
#include <span>

#include "server/cluster/relay/packet.hpp"
#include "server/cluster/relay/route.hpp"
#include "server/hall/interface/peers.hpp"

namespace dicehall::cluster {

struct Members {
  std::set<NodeId> nodes;  ///< Those with a lease.
  bool others_are_on_the_bus = false;
  bool revoked_a_lease = false;
};

/// The broadcasts that wait in the store for one lease, by their numbers.
using Bulletins = std::map<std::int64_t, Broadcast>;

/// Who holds what, as the shared store has it. Every commit renews this node's lease there, and
/// fails if that has been revoked.
class Ownership {
 public:
  virtual ~Ownership() = default;

  // Inside a commit.

  /// Records whether this node can reach the others, and may revoke the leases that have run out.
  virtual Members check_leases(bool on_the_bus, bool may_revoke) = 0;
  /// Becomes the owner of up to `count` unfinished tables that have none.
  virtual Recovered adopt(std::int64_t count) = 0;
  /// Those who have lost their tokens, and whose names are still to be taken out of the store.
  virtual std::vector<PlayerId> players_being_deleted() = 0;
  /// For each route, the node that is to serve it, or nothing for a table that is between owners.
  /// A finished table, a new key or the queue that has no node becomes this one's.
  virtual std::vector<std::optional<NodeId>> find_owners(std::span<const Route> routes) = 0;
  /// Deletes those that this node has acted on, and gives some more.
  virtual Bulletins next_bulletins(const Bulletins& done) = 0;
  /// Whether any node has yet to act on an `erasure`.
  virtual bool is_an_erasure_unheard() = 0;
  virtual void give_up_lease() = 0;

  // Between commits.

  /// Whether that is why the last commit failed.
  virtual bool is_lease_lost() const = 0;
  /// Lets the next commit take a new lease. Whatever was not committed must be dropped first.
  virtual void start_afresh() = 0;
};

}  // namespace dicehall::cluster
