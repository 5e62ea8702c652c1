#include "server/cluster/ownership.hpp"

#include <map>
#include <unordered_map>

#include "server/hall/table/setup.hpp"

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
  auto expired = database.query(
      "SELECT epoch FROM leases WHERE expires < clock_timestamp() AND epoch <> $1"
      " FOR UPDATE SKIP LOCKED",
      {store.lease().epoch()});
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

std::optional<TableId> table_of(PostgresStore& store, const Subject& subject) {
  if (subject.kind == Subject::Kind::table) return subject.table;
  if (subject.kind == Subject::Kind::key) {
    const auto earlier = store.find_table(subject.creator, subject.key);
    return earlier ? std::optional(earlier->id) : std::nullopt;
  }
  if (subject.kind != Subject::Kind::rematch) return {};
  auto next = store.database().query("SELECT id FROM tables WHERE key = $1 AND ended IS NULL",
                                     {rematch_key(subject.table)});
  return next.next() ? TableId{next.integer(0)} : subject.table;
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
      "SELECT id, node FROM tables LEFT JOIN leases ON epoch = owner WHERE id = ANY ($1)",
      {tables});
  std::unordered_map<TableId, std::optional<NodeId>> owners;
  while (rows.next())
    owners[{rows.integer(0)}] =
        rows.is_null(1) ? std::nullopt : std::optional(NodeId{rows.integer(1)});
  return owners;
}

}  // namespace

RollCall call_the_roll(PostgresStore& store, bool on_the_bus, bool may_revoke) {
  RollCall roll{.revoked_a_lease = may_revoke && revoke_expired_leases(store)};
  store.database().send(
      "DELETE FROM claims WHERE name = ANY (ARRAY("
      " SELECT name FROM claims WHERE expires < now() FOR UPDATE SKIP LOCKED))");
  const std::int64_t epoch = store.lease().epoch();
  store.database().send("UPDATE leases SET on_bus = $2 WHERE epoch = $1 AND on_bus <> $2",
                        {epoch, on_the_bus});
  auto rows = store.database().query(
      "SELECT node, on_bus AND epoch <> $1 AND expires > clock_timestamp() FROM leases", {epoch});
  while (rows.next()) {
    roll.nodes.insert(NodeId{rows.integer(0)});
    roll.others_are_on_the_bus |= rows.boolean(1);
  }
  return roll;
}

std::vector<std::optional<NodeId>> find_owners(PostgresStore& store, NodeId self,
                                               std::span<const Subject> subjects) {
  std::vector<std::optional<TableId>> tables;
  std::vector<std::int64_t> numbers;
  for (const Subject& subject : subjects) {
    if (const auto table = tables.emplace_back(table_of(store, subject)))
      numbers.push_back(table->number);
  }
  auto owners = owners_of(store, numbers);

  std::vector<std::optional<NodeId>> nodes(subjects.size());
  // In the order of their names, so that two nodes cannot each wait for the other.
  std::multimap<std::string, std::size_t> claims;
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const Subject& subject = subjects[i];
    if (tables[i]) {
      // Any hall can say that there is no such table.
      nodes[i] = owners.try_emplace(*tables[i], self).first->second;
    } else {
      claims.emplace(
          subject.kind == Subject::Kind::key ? subject.creator + " " + subject.key : "queue", i);
    }
  }
  // A key is claimed so that a `create` and its retry cannot open a table on each of two nodes.
  for (const auto& [name, i] : claims) {
    nodes[i] = claim(store, name,
                     subjects[i].kind == Subject::Kind::key ? std::optional(std::chrono::minutes(1))
                                                            : std::nullopt);
  }
  return nodes;
}

}  // namespace dicehall::cluster
