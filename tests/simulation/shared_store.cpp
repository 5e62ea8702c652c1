#include "tests/simulation/shared_store.hpp"

#include <algorithm>

#include "server/hall/table/setup.hpp"
#include "tests/simulation/auditor.hpp"

namespace dicehall::simulation {

using cluster::NodeId;
using cluster::Route;

Recovered MemberStore::recover() {
  acquire_lease();
  return {.orders = orders()};
}

void MemberStore::acquire_lease() {
  if (epoch_ == 0) shared_.leases[epoch_ = ++shared_.last_epoch] = {node_, now_ + lease_length_};
}

void MemberStore::start_afresh() {
  epoch_ = 0;
  is_lost_ = false;
}

Committed MemberStore::commit(const Work& work) {
  acquire_lease();
  is_lost_ = !shared_.leases.contains(epoch_);
  if (is_lost_) throw StoreError("the lease has ended");
  shared_.sqlite->commit({.records = work.records});
  shared_.leases.at(epoch_).expires = now_ + lease_length_;
  for (const Record& record : work.records) note(record);
  for (const auto& change : work.ownership) change();
  shared_.sqlite->commit({.maintenance = work.maintenance});
  for (const auto& query : work.queries) query->run(*this);
  return {};
}

void MemberStore::note(const Record& record) {
  if (const auto* opened = std::get_if<record::NewTable>(&record)) {
    shared_.tables[opened->table] = {epoch_, opened->key};
  } else if (const auto* update = std::get_if<record::Update>(&record)) {
    promise(shared_.tables.at(update->table).owner == epoch_, "only its owner writes to a table",
            *update->text);
  } else if (const auto* snapshot = std::get_if<record::Snapshot>(&record)) {
    shared_.tables.at(snapshot->table).ended = snapshot->ended.has_value();
  } else if (const auto* listing = std::get_if<record::Listing>(&record)) {
    shared_.listings[listing->table] = {epoch_, *listing};
    if (listing->text.empty()) shared_.listings.erase(listing->table);
  } else if (const auto* revoked = std::get_if<record::CredentialsRevoked>(&record)) {
    if (!revoked->except) shared_.revoked.insert(revoked->player);
  } else if (const auto* news = std::get_if<record::Bulletin>(&record)) {
    const Broadcast broadcast{static_cast<Broadcast::Kind>(news->kind), news->player, news->text};
    for (auto& [epoch, lease] : shared_.leases) {
      if (epoch != epoch_) lease.bulletins[++shared_.last_bulletin] = broadcast;
    }
  }
}

std::vector<PlayerId> MemberStore::players_being_deleted() {
  std::erase_if(shared_.revoked, [this](const PlayerId& id) { return !player(id); });
  return {shared_.revoked.begin(), shared_.revoked.end()};
}

cluster::Bulletins MemberStore::next_bulletins(const cluster::Bulletins& done) {
  const auto lease = shared_.leases.find(epoch_);
  if (lease == shared_.leases.end()) return {};
  for (const auto& [number, broadcast] : done) lease->second.bulletins.erase(number);
  return lease->second.bulletins;
}

bool MemberStore::is_an_erasure_unheard() {
  for (const auto& [epoch, lease] : shared_.leases) {
    for (const auto& [number, broadcast] : lease.bulletins) {
      if (broadcast.kind == Broadcast::Kind::erasure) return true;
    }
  }
  return false;
}

cluster::Members MemberStore::check_leases(bool on_the_bus, bool may_revoke) {
  cluster::Members members;
  members.revoked_a_lease = std::erase_if(shared_.leases, [&](const auto& entry) {
                              return may_revoke && entry.second.expires < now_;
                            }) != 0;
  for (auto& [epoch, lease] : shared_.leases) {
    members.nodes.insert(lease.node);
    if (epoch == epoch_) lease.on_bus = on_the_bus;
    members.others_are_on_the_bus |= epoch != epoch_ && lease.on_bus && lease.expires > now_;
  }
  return members;
}

Recovered MemberStore::adopt(std::int64_t count) {
  Recovered adopted;
  for (auto& [id, held] : shared_.tables) {
    if (std::ssize(adopted.live_tables) == count || !shared_.leases.contains(epoch_)) break;
    if (held.ended || shared_.leases.contains(held.owner)) continue;
    held.owner = epoch_;
    StoredTable& stored = adopted.live_tables.emplace_back(table(id).value());
    if (stored.last_seq != 0)
      stored.snapshot_update = updates(id, stored.last_seq - 1, stored.last_seq).at(0);
    stored.later_updates = updates(id, stored.snapshot_seq, stored.last_seq);
    stored.chat = chat(id, {});
  }
  return adopted;
}

std::vector<std::optional<NodeId>> MemberStore::find_owners(std::span<const Route> routes) {
  std::vector<std::optional<NodeId>> owners;
  for (const Route& route : routes) owners.push_back(find_owner(route));
  return owners;
}

std::optional<TableId> MemberStore::table_of(const Route& route) {
  if (route.kind == Route::Kind::queue) return {};
  if (route.kind == Route::Kind::key) return table_with_key(route.creator, route.key);
  if (route.kind == Route::Kind::table) return route.table;
  return latest_after(route.table).value_or(route.table);
}

std::optional<NodeId> MemberStore::find_owner(const Route& route) {
  const auto id = table_of(route);
  SharedStore::Epoch& owner =
      id ? shared_.tables.at(*id).owner : shared_.claims[route.creator + route.key];
  if (!shared_.leases.contains(owner) && (!id || shared_.tables.at(*id).ended)) owner = epoch_;
  const auto lease = shared_.leases.find(owner);
  return lease != shared_.leases.end() ? std::optional(lease->second.node) : std::nullopt;
}

PlayerTables MemberStore::tables_elsewhere(const PlayerId& player) {
  PlayerTables tables;
  for (const auto& [id, entry] : shared_.listings) {
    const auto& [owner, listing] = entry;
    if (owner != epoch_ && std::ranges::count(listing.seated, player) != 0)
      (listing.game == "tournament" ? tables.tournaments : tables.seated).insert(id);
    if (owner != epoch_ && std::ranges::count(listing.invited, player) != 0)
      tables.invited.insert(id);
  }
  return tables;
}

}  // namespace dicehall::simulation
