#include "server/store/postgres/postgres_records.hpp"

#include "server/store/rows.hpp"

namespace dicehall::postgres {
namespace {

/// Sends one commit's records. Those that come in numbers are gathered, and sent by `finish`.
class RecordWriter {
 public:
  RecordWriter(Connection& connection, Queries& queries)
      : database_(connection.database()), epoch_(connection.lease().epoch()), queries_(queries) {}

  void operator()(const record::NewPlayer& record) {
    const Player& player = record.player;
    database_.send(
        "INSERT INTO players (id, token_hash, name, bot, last_seen, signed_up, address)"
        " VALUES ($1,$2,$3,$4,$5,$5,$6)",
        {player.id, to_hex(record.token_hash), player.name, player.bot, unix_ms(player.last_seen),
         record.address});
  }

  void operator()(const record::NewCode& code) {
    lock_player(code.player);
    if (!queries_.player_with_token(code.asked_with)) return;
    database_.send("DELETE FROM credentials WHERE player = $1 AND kind = $2",
                   {code.player, code.kind});
    database_.send(
        "INSERT INTO credentials SELECT $1, id, $2, $3 FROM players WHERE id = $4 FOR KEY SHARE ON "
        "CONFLICT DO NOTHING",
        {to_hex(code.hash), code.kind, unix_ms(code.made), code.player});
  }

  void operator()(const record::CredentialsRevoked& record) {
    lock_player(record.player);
    if (record.except && !queries_.player_with_token(*record.except)) return;
    const std::string kept = record.except ? to_hex(*record.except) : "";
    database_.send("UPDATE players SET token_hash = id WHERE id = $1 AND token_hash <> $2",
                   {record.player, kept});
    database_.send("DELETE FROM credentials WHERE player = $1 AND hash <> $2",
                   {record.player, kept});
  }

  void operator()(const record::Renamed& record) {
    database_.send("UPDATE players SET name = $2 WHERE id = $1", {record.player, record.name});
    if (record.also_in_chat)
      database_.send("UPDATE chat SET name = $2 WHERE player = $1", {record.player, record.name});
  }

  void operator()(const record::NewTable& record) {
    database_.send(
        "INSERT INTO tables (id, creator, key, header, owner, lasting) VALUES ($1,$2,$3,$4,$5,$6)",
        {record.table.number, record.creator, record.key, record.header, epoch_,
         record.is_lasting});
  }

  void operator()(const record::Said& said) {
    const ChatLine& line = said.line;
    database_.send(
        "WITH oldest AS (DELETE FROM chat WHERE table_id = $1 AND number <= $7)"
        " INSERT INTO chat SELECT id,$2,$3,$4,$5,$6 FROM tables WHERE id = $1 ON CONFLICT DO "
        "NOTHING",
        {said.table.number, line.number, line.player, line.name, seat_number(line), line.text,
         line.number - ChatLine::max_stored});
  }

  void operator()(const record::Update& record) {
    tables_.push_back(record.table.number);
    seqs_.push_back(record.seq);
    bodies_.emplace_back(*record.text);
  }

  void operator()(const record::Snapshot& record) {
    database_.send(
        "UPDATE tables SET snapshot = $2, snapshot_seq = $3, ended = $4, from_backup = false"
        " WHERE id = $1",
        {record.table.number, record.text, record.seq, unix_ms(record.ended)});
  }

  void operator()(const record::Result& result) {
    const auto ratings = result.ratings(queries_);
    for (std::size_t i = 0; i < result.seats.size(); ++i) {
      const auto& seat = result.seats[i];
      if (result.rated) set_rating(seat.player, result.game, ratings.at(i).after);
      database_.send(
          "INSERT INTO results VALUES (DEFAULT,$1,$2,$3,$4,$5,$6,$7,$8,$9)",
          {seat.player, result.table.number, unix_ms(result.ended), result.game, seat.outcome,
           seat.against, result.rated ? std::optional(ratings[i].after.value) : std::nullopt,
           result.rated ? std::optional(ratings[i].before.value) : std::nullopt, seat.name});
    }
  }

  /// Here each table has a mark of its own, which its next snapshot clears.
  void operator()(const record::Rekeyed& /*record*/) {}

  void operator()(const record::SetAside& record) {
    database_.send("UPDATE tables SET owner = $2 WHERE id = $1",
                   {record.table.number, set_aside_epoch});
    database_.send("DELETE FROM listings WHERE table_id = $1", {record.table.number});
  }

  /// A node that has started since may have taken it, and then it is left alone.
  void operator()(const record::GivenUp& record) {
    database_.send("UPDATE tables SET ended = $2, owner = NULL WHERE id = $1 AND owner = $3",
                   {record.table.number, unix_ms(record.ended), set_aside_epoch});
  }

  void operator()(const record::Listing& listing) { listings_[listing.table] = &listing; }

  void operator()(const record::Bulletin& bulletin) {
    database_.send(
        "INSERT INTO bulletins (epoch, kind, player, text)"
        " SELECT epoch, $2, $3, $4 FROM leases WHERE epoch <> $1",
        {epoch_, bulletin.kind, bulletin.player, bulletin.text});
  }

  void operator()(const record::OrderGiven& record) {
    const Order& order = record.order;
    database_.send(
        "INSERT INTO orders VALUES ($1,$2,$3,$4) ON CONFLICT (who, kind) DO UPDATE SET text = $3, "
        "until = $4",
        {order.who, order.kind, order.text, unix_ms(order.until)});
  }

  void operator()(const record::OrderLifted& record) {
    database_.send("DELETE FROM orders WHERE who = $1 AND kind = $2", {record.who, record.kind});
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
  /// So that two servers change a player's credentials in turn.
  void lock_player(const PlayerId& player) {
    database_.send("SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE", {player});
  }

  void write_listing(const record::Listing& listing) {
    if (listing.text.empty()) {
      database_.send("DELETE FROM listings WHERE table_id = $1", {listing.table.number});
      return;
    }
    database_.send(
        "INSERT INTO listings VALUES ($1,$2,$3,$4,$5,$6,$7) ON CONFLICT (table_id)"
        " DO UPDATE SET owner = $2, in_lobby = $4, body = $5, seated = $6, invited = $7",
        {listing.table.number, epoch_, listing.game, listing.in_lobby, listing.text, listing.seated,
         listing.invited});
  }

  void set_rating(const PlayerId& player, std::string_view game, const Rating& rating) {
    database_.send(
        "INSERT INTO ratings SELECT id, $2, $3, $4, 1, $5 FROM players WHERE id = $1"
        " ON CONFLICT (player, game) DO UPDATE"
        " SET rating = $2, deviation = $3, volatility = $4, games = ratings.games + 1",
        {player, rating.value, rating.deviation, rating.volatility, game});
  }

  Database& database_;
  std::int64_t epoch_;
  Queries& queries_;
  std::vector<std::int64_t> tables_;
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
