#include "server/store/postgres/postgres_records.hpp"

#include "server/store/write_record.hpp"

namespace dicehall::postgres {
namespace {

/// Sends one commit's records. Those that come in numbers are gathered, and sent by `finish`.
class RecordWriter {
 public:
  RecordWriter(Connection& connection, Queries& queries)
      : database_(connection.database()), epoch_(connection.lease().epoch()), queries_(queries) {}

  void operator()(const auto& kept_alike) { write_record(queries_, kept_alike); }

  void operator()(const record::NewTable& record) {
    database_.send(
        "INSERT INTO tables (id, creator, key, header, owner, lasting) VALUES ($1,$2,$3,$4,$5,$6)",
        {record.table, record.creator, record.key, record.header, epoch_, record.is_lasting});
  }

  void operator()(const record::Update& record) {
    tables_.push_back(record.table);
    seqs_.push_back(record.seq);
    bodies_.emplace_back(*record.text);
  }

  void operator()(const record::Snapshot& record) {
    database_.send(
        "UPDATE tables SET snapshot = $2, snapshot_seq = $3, ended = $4, from_backup = false"
        " WHERE id = $1",
        {record.table, record.text, record.seq, record.ended});
  }

  /// Here each table has a mark of its own, which its next snapshot clears.
  void operator()(const record::Rekeyed& /*record*/) {}

  void operator()(const record::SetAside& record) {
    database_.send("UPDATE tables SET owner = $2 WHERE id = $1", {record.table, set_aside_epoch});
    database_.send("DELETE FROM listings WHERE table_id = $1", {record.table});
  }

  /// A node that has started since may have taken it, and then it is left alone.
  void operator()(const record::GivenUp& record) {
    database_.send("UPDATE tables SET ended = $2, owner = NULL WHERE id = $1 AND owner = $3",
                   {record.table, record.ended, set_aside_epoch});
  }

  void operator()(const record::Listing& listing) { listings_[listing.table] = &listing; }

  void operator()(const record::Bulletin& bulletin) {
    database_.send(
        "INSERT INTO bulletins (epoch, kind, player, text)"
        " SELECT epoch, $2, $3, $4 FROM leases WHERE epoch <> $1",
        {epoch_, bulletin.kind, bulletin.player, bulletin.text});
  }

  void finish() {
    if (!bodies_.empty()) {
      database_.send(
          "INSERT INTO updates SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[])",
          {tables_, seqs_, bodies_});
    }
    for (const auto& [table, listing] : listings_) {
      write_listing(*listing);
    }
  }

 private:
  void write_listing(const record::Listing& listing) {
    if (listing.text.empty()) {
      database_.send("DELETE FROM listings WHERE table_id = $1", {listing.table});
      return;
    }
    database_.send(
        "INSERT INTO listings VALUES ($1,$2,$3,$4,$5,$6,$7) ON CONFLICT (table_id)"
        " DO UPDATE SET owner = $2, in_lobby = $4, body = $5, seated = $6, invited = $7",
        {listing.table, epoch_, listing.game, listing.in_lobby, listing.text, listing.seated,
         listing.invited});
  }

  Database& database_;
  std::int64_t epoch_;
  Queries& queries_;
  std::vector<TableId> tables_;
  std::vector<Seq> seqs_;
  std::vector<std::string_view> bodies_;
  std::map<TableId, const record::Listing*> listings_;
};

/// Another server may be ending games of theirs too. Locking them in order rules out a deadlock.
void lock_rated_players(Database& database, const std::vector<Record>& records) {
  std::vector<PlayerId> players;
  for (const Record& record : records) {
    const auto* result = std::get_if<record::Result>(&record);
    if (result == nullptr || !result->rated) continue;
    for (const auto& seat : result->seats) players.push_back(seat.player);
  }
  if (players.empty()) return;
  database.send("SELECT FROM players WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE", {players});
}

}  // namespace

void send_records(Connection& connection, Queries& queries, const std::vector<Record>& records) {
  lock_rated_players(connection.database(), records);
  RecordWriter writer(connection, queries);
  for (const Record& record : records) std::visit(writer, record);
  writer.finish();
}

}  // namespace dicehall::postgres
