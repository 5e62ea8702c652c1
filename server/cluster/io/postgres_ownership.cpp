#include "server/cluster/io/postgres_ownership.hpp"

#include <map>
#include <unordered_map>

namespace dicehall::cluster {
namespace {

bool revoke_expired_leases(PostgresStore& store) {
  postgres::Database& database = store.database();
  // A frozen node may have its lease locked. One that is making its way through a long commit is
  // spared.
  database.send(
      "SELECT pg_terminate_backend(pid) FROM leases, LATERAL (SELECT pid FROM pg_stat_activity"
      "  WHERE application_name = 'dicehall ' || epoch AND datname = current_database()"
      "  AND usename = current_user AND xact_start IS NOT NULL"
      "  AND query_start < clock_timestamp() - interval '1 s' OFFSET 0) AS stalled"
      " WHERE expires < clock_timestamp()");
  // One that ends far ahead was last renewed before the database's clock was set back.
  auto expired = database.query(
      "SELECT epoch FROM leases WHERE epoch <> $1 AND (expires < clock_timestamp()"
      " OR on_bus AND expires > clock_timestamp() + $2 * interval '2 ms') FOR UPDATE SKIP LOCKED",
      {store.lease().epoch(), store.lease().length().count()});
  bool any = false;
  for (; expired.next(); any = true) postgres::revoke_lease(database, expired.integer(0));
  return any;
}

/// The first to ask holds it until its lease ends, or for `lifetime`.
std::optional<NodeId> claim(PostgresStore& store, const std::string& name,
                            std::optional<Duration> lifetime) {
  store.database().send(
      "INSERT INTO claims VALUES ($1, $2, now() + $3 * interval '1 ms') ON CONFLICT DO NOTHING",
      {name, store.lease().epoch(), lifetime ? std::optional(lifetime->count()) : std::nullopt});
  auto row = store.database().query(
      "SELECT node FROM claims JOIN leases ON epoch = owner WHERE name = $1", {name});
  return row.next() ? std::optional(NodeId{row.integer(0)}) : std::nullopt;
}

std::optional<TableId> table_of(PostgresStore& store, const Route& route) {
  if (route.kind == Route::Kind::table) return route.table;
  if (route.kind == Route::Kind::key)
    return store.queries().table_with_key(route.creator, route.key);
  if (route.kind != Route::Kind::rematch) return {};
  return store.queries().latest_after(route.table).value_or(route.table);
}

std::unordered_map<TableId, std::optional<NodeId>> owners_of(
    PostgresStore& store, const std::vector<std::int64_t>& tables) {
  if (tables.empty()) return {};
  // Any node could serve a finished table, but those who chat there must all be on the same one.
  // Adding 0 keeps the planner from walking the index of all finished tables.
  store.database().send(
      "UPDATE tables SET owner = $2 WHERE id = ANY (ARRAY(SELECT id FROM tables"
      "  WHERE id = ANY ($1) AND ended + 0 IS NOT NULL"
      "  AND NOT EXISTS (SELECT FROM leases WHERE epoch = owner) FOR UPDATE SKIP LOCKED))",
      {tables, store.lease().epoch()});
  auto rows = store.database().query(
      "SELECT id, node FROM tables LEFT JOIN leases ON epoch = owner"
      " WHERE id = ANY ($1) AND owner IS DISTINCT FROM $2",
      {tables, postgres::set_aside_epoch});
  std::unordered_map<TableId, std::optional<NodeId>> owners;
  while (rows.next())
    owners[{rows.integer(0)}] =
        rows.is_null(1) ? std::nullopt : std::optional(NodeId{rows.integer(1)});
  return owners;
}

}  // namespace

Members PostgresOwnership::check_leases(bool on_the_bus, bool may_revoke) {
  Members members{.revoked_a_lease = may_revoke && revoke_expired_leases(store_)};
  store_.database().send(
      "DELETE FROM claims WHERE name = ANY (ARRAY("
      " SELECT name FROM claims WHERE expires < now() FOR UPDATE SKIP LOCKED))");
  const std::int64_t epoch = store_.lease().epoch();
  store_.database().send("UPDATE leases SET on_bus = $2 WHERE epoch = $1 AND on_bus <> $2",
                         {epoch, on_the_bus});
  auto rows = store_.database().query(
      "SELECT node, on_bus AND epoch <> $1 AND expires > clock_timestamp() FROM leases", {epoch});
  while (rows.next()) {
    members.nodes.insert(NodeId{rows.integer(0)});
    members.others_are_on_the_bus |= rows.boolean(1);
  }
  return members;
}

std::vector<PlayerId> PostgresOwnership::players_being_deleted() {
  return store_.database().texts(
      "SELECT id FROM players WHERE token_hash = id"
      " AND NOT EXISTS (SELECT FROM credentials WHERE player = id)");
}

Bulletins PostgresOwnership::next_bulletins(const Bulletins& done) {
  const std::int64_t epoch = store_.lease().epoch();
  for (const auto& [number, broadcast] : done)
    store_.database().send("DELETE FROM bulletins WHERE epoch = $1 AND number = $2",
                           {epoch, number});
  auto rows = store_.database().query(
      "SELECT number, kind, player, text FROM bulletins WHERE epoch = $1 ORDER BY number LIMIT 200",
      {epoch});
  Bulletins next;
  while (rows.next())
    next[rows.integer(0)] = {static_cast<Broadcast::Kind>(rows.integer(1)), rows.text(2),
                             rows.text(3)};
  return next;
}

bool PostgresOwnership::is_an_erasure_unheard() {
  return store_.database().integer(
             "SELECT 1 FROM bulletins JOIN leases USING (epoch) WHERE kind = $1 LIMIT 1",
             {static_cast<std::int64_t>(Broadcast::Kind::erasure)}) != 0;
}

std::vector<std::optional<NodeId>> PostgresOwnership::find_owners(std::span<const Route> routes) {
  std::vector<std::optional<TableId>> tables;
  std::vector<std::int64_t> numbers;
  for (const Route& route : routes) {
    if (const auto table = tables.emplace_back(table_of(store_, route)))
      numbers.push_back(table->number);
  }
  auto owners = owners_of(store_, numbers);

  std::vector<std::optional<NodeId>> nodes(routes.size());
  // In the order of their names, so that two nodes cannot each wait for the other.
  std::multimap<std::string, std::size_t> claims;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    const Route& route = routes[i];
    if (tables[i]) {
      // Any hall can say that there is no such table, or that it has been set aside.
      nodes[i] = owners.try_emplace(*tables[i], NodeId{store_.lease().node()}).first->second;
    } else {
      claims.emplace(route.kind == Route::Kind::key ? route.creator + " " + route.key : "queue", i);
    }
  }
  // A key is claimed so that a `create` and its retry cannot open a table on each of two nodes.
  for (const auto& [name, i] : claims) {
    nodes[i] = claim(
        store_, name,
        routes[i].kind == Route::Kind::key ? std::optional(std::chrono::minutes(1)) : std::nullopt);
  }
  return nodes;
}

}  // namespace dicehall::cluster
