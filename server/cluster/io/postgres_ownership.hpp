#pragma once

#include "server/cluster/node/ownership.hpp"
#include "server/store/postgres/postgres_store.hpp"

namespace dicehall::cluster {

class PostgresOwnership final : public Ownership {
 public:
  /// The store must have been opened as a member.
  explicit PostgresOwnership(PostgresStore& store) : store_(store) {}

  Members check_leases(bool on_the_bus, bool may_revoke) override;
  Recovered adopt(std::int64_t count) override { return store_.adopt(count); }
  std::vector<PlayerId> players_being_deleted() override;
  std::vector<std::optional<NodeId>> find_owners(std::span<const Route> routes) override;
  Bulletins next_bulletins(const Bulletins& done) override;
  bool is_an_erasure_unheard() override;
  void give_up_lease() override {
    postgres::revoke_lease(store_.database(), store_.lease().epoch());
  }
  bool is_lease_lost() const override { return store_.lease().is_lost(); }
  void start_afresh() override { store_.lease().start_afresh(); }

 private:
  PostgresStore& store_;
};

}  // namespace dicehall::cluster
