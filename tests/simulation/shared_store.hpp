#pragma once

#include "server/cluster/node/ownership.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/simulation/simulation.hpp"

namespace dicehall::simulation {

/// Stands in for PostgreSQL under the simulation's clock: a SQLite store, and beside it what only a
/// cluster keeps.
struct SharedStore {
  using Epoch = std::int64_t;

  struct Lease {
    cluster::NodeId node{};
    Time expires;
    bool on_bus = true;
    cluster::Bulletins bulletins;
  };

  struct Held {
    Epoch owner = 0;
    std::optional<std::string> key;
    bool ended = false;
  };

  std::unique_ptr<Store> sqlite = open_sqlite_store(":memory:");
  Epoch last_epoch = 0;
  std::int64_t last_bulletin = 0;
  std::map<Epoch, Lease> leases;
  std::map<std::string, Epoch> claims;
  std::set<PlayerId> revoked;
  std::map<TableId, Held> tables;
  std::map<TableId, std::pair<Epoch, record::Listing>> listings;
};

/// One node's connection to it.
class MemberStore final : public Store, public cluster::Ownership, private Queries {
 public:
  MemberStore(SharedStore& shared, const Time& now, cluster::NodeId node, Duration lease_length)
      : shared_(shared), now_(now), node_(node), lease_length_(lease_length) {}

  Recovered recover() override;
  Committed commit(const Work& work) override;
  void read(Operation<Queries>& operation) override { operation.run(*this); }
  Queries& queries() override { return *this; }
  Maintenance& maintenance() override { return shared_.sqlite->maintenance(); }

  cluster::Members check_leases(bool on_the_bus, bool may_revoke) override;
  Recovered adopt(std::int64_t count) override;
  std::vector<std::optional<cluster::NodeId>> find_owners(
      std::span<const cluster::Route> routes) override;
  std::vector<PlayerId> players_being_deleted() override;
  cluster::Bulletins next_bulletins(const cluster::Bulletins& done) override;
  bool is_an_erasure_unheard() override;
  void give_up_lease() override { shared_.leases.erase(epoch_); }
  bool is_lease_lost() const override { return is_lost_; }
  void start_afresh() override;

 private:
  void acquire_lease();
  void note(const Record& record);
  std::optional<TableId> table_of(const cluster::Route& route);
  std::optional<cluster::NodeId> find_owner(const cluster::Route& route);

  Queries& sqlite() const { return shared_.sqlite->queries(); }
  sql::Database& database() override { return sqlite().database(); }
  PlayerTables tables_elsewhere(const PlayerId& player) override;
  std::optional<StoredTable> table(TableId id) override { return sqlite().table(id); }
  std::set<TableId> tables_set_aside() override { return sqlite().tables_set_aside(); }
  std::vector<std::string> updates(TableId id, Seq after, Seq last) override {
    return sqlite().updates(id, after, last);
  }

  SharedStore& shared_;
  const Time& now_;
  cluster::NodeId node_;
  Duration lease_length_;
  SharedStore::Epoch epoch_ = 0;
  bool is_lost_ = false;
};

}  // namespace dicehall::simulation
