#include "server/store/sqlite/sqlite_store.hpp"

#include <utility>

#include "server/store/erasure.hpp"
#include "server/store/rows.hpp"
#include "server/store/sqlite/format.hpp"
#include "server/store/sqlite/results.hpp"
#include "server/store/sqlite/update_log.hpp"

namespace dicehall {
namespace {

using sqlite::Database;

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::string& file) : database_(sqlite::open_known_format(file)) {
    database_.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "PRAGMA journal_size_limit = 67108864; PRAGMA temp_store = MEMORY;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;");
    // A checkpoint holds up the next commit. Many small ones cost no more than a few large ones.
    database_.run_script("PRAGMA wal_autocheckpoint = 128");
    sqlite::upgrade(database_);
  }

  Recovered recover() override {
    updates_.load();
    updates_loaded_ = true;
    Recovered recovered{.from_backup = database_.integer("SELECT from_backup FROM hall") != 0,
                        .bans = bans()};
    auto rows = database_.query(
        "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables"
        " WHERE ended IS NULL");
    while (auto table = next_table(rows)) {
      if (table->last_seq > table->snapshot_seq) {
        table->later_updates = updates_.read(table->id, table->snapshot_seq, table->last_seq);
      }
      recovered.live_tables.push_back(std::move(*table));
    }
    return recovered;
  }

  void commit(const Work& work) override {
    try {
      database_.run("BEGIN IMMEDIATE");
      if (!std::exchange(updates_loaded_, true)) updates_.load();
      for (const Record& record : work.records) {
        std::visit([this](const auto& specific) { write(specific); }, record);
      }
      for (const auto& read : work.reads) read(*this);
      database_.run("COMMIT");
    } catch (const StoreError&) {
      database_.roll_back();
      updates_loaded_ = false;
      throw;
    }
  }

  std::optional<Player> find_player(const Bytes32& token_hash) override {
    const std::string hash = to_hex(token_hash);
    auto row =
        database_.query("SELECT id, name, bot, last_seen FROM players WHERE token_hash = ?", hash);
    return next_player(row);
  }

  std::optional<Player> find_player(const PlayerId& id) override {
    auto row = database_.query("SELECT id, name, bot, last_seen FROM players WHERE id = ?", id);
    return next_player(row);
  }

  std::vector<Player> players(const PlayerId& after, std::int64_t count) override {
    auto rows = database_.query(
        "SELECT id, name, bot, last_seen FROM players WHERE id > ? ORDER BY id LIMIT ?", after,
        count);
    return players_in(std::move(rows));
  }

  std::vector<std::string> bans() override {
    return texts_in(database_.query("SELECT who FROM bans"));
  }

  Rating rating_of(const PlayerId& player) override {
    return results::rating_of(database_, player);
  }

  std::vector<Standing> leaderboard(std::int64_t count) override {
    return results::leaderboard(database_, count);
  }

  std::vector<PastGame> past_games(const PlayerId& player, std::int64_t before,
                                   std::int64_t count) override {
    return results::past_games(database_, player, before, count);
  }

  std::optional<StoredTable> find_table(TableId table) override {
    auto rows = database_.query(
        "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE id = ?",
        table.number);
    return next_table(rows);
  }

  std::optional<StoredTable> find_table(const PlayerId& creator, const std::string& key) override {
    auto rows = database_.query(
        "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables"
        " WHERE creator = ? AND key = ? ORDER BY number DESC LIMIT 1",
        creator, key);
    return next_table(rows);
  }

  std::vector<std::string> read_updates(TableId table, Seq after, Seq last) override {
    return updates_.read(table, after, last);
  }

  Places places_elsewhere(const PlayerId& /*player*/) override { return {}; }
  Listings listings_elsewhere(const ListingQuery& /*query*/) override { return {}; }

  bool expire(Time cutoff) override {
    constexpr std::int64_t players_at_once = 100;
    constexpr int parts_at_once = 16;
    database_.run(
        "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE last_seen < ? LIMIT ?)",
        unix_ms(cutoff), players_at_once);
    const bool more_players = database_.rows_changed() == players_at_once;
    for (int part = 0; part < parts_at_once; ++part) {
      const auto table = oldest_table_ended_before(cutoff);
      if (!table) return results::expire(database_, cutoff) || more_players;
      if (!updates_.delete_oldest_part(*table)) {
        database_.run("DELETE FROM tables WHERE id = ?", table->number);
      }
    }
    return true;
  }

  /// No index leads from a player to a log, so this reads through all of them.
  std::optional<std::int64_t> erase_player(const Player& player, std::int64_t from) override {
    constexpr std::int64_t rows_at_once = 5000;
    const std::int64_t to = from + rows_at_once;
    const std::string before = stored_name(player.id, player.name);
    const std::string after = stored_name(player.id, erased_name);
    database_.run(
        "UPDATE updates SET body = replace(body, ?1, ?2)"
        " WHERE position >= ?3 AND position < ?4 AND instr(body, ?1)",
        before, after, from, to);
    database_.run(
        "UPDATE tables SET header = replace(header, ?1, ?2), snapshot = replace(snapshot, ?1, ?2)"
        " WHERE number >= ?3 AND number < ?4 AND (instr(header, ?1) OR instr(snapshot, ?1))",
        before, after, from, to);
    auto next = database_.query(
        "SELECT min(n) FROM (SELECT min(position) AS n FROM updates WHERE position >= ?1"
        " UNION SELECT min(number) FROM tables WHERE number >= ?1)",
        to);
    if (next.next() && next.integer(0) != 0) return next.integer(0);
    results::erase(database_, player);
    database_.run("DELETE FROM players WHERE id = ?", player.id);
    return {};
  }

 private:
  std::optional<StoredTable> next_table(sqlite::Rows& rows) const {
    if (!rows.next()) return {};
    const TableId id{rows.integer(0)};
    return StoredTable{.id = id,
                       .header = rows.text(1),
                       .snapshot = rows.text(2),
                       .snapshot_seq = rows.integer(3),
                       .last_seq = updates_.last_seq_past_bookmark(id).value_or(rows.integer(3)),
                       .ended = rows.integer(4) != 0};
  }

  void write(const record::NewPlayer& record) {
    const Player& player = record.player;
    database_.run("INSERT INTO players (id, token_hash, name, bot, last_seen) VALUES (?,?,?,?,?)",
                  player.id, to_hex(record.token_hash), player.name, std::int64_t{player.bot},
                  unix_ms(player.last_seen));
  }

  void write(const record::PlayerSeen& record) {
    database_.run("UPDATE players SET last_seen = ? WHERE id = ?", unix_ms(record.at),
                  record.player);
  }

  void write(const record::TokenRevoked& record) {
    database_.run("UPDATE players SET token_hash = id WHERE id = ?", record.player);
  }

  void write(const record::NewTable& record) {
    database_.run("INSERT INTO tables (id, creator, key, header) VALUES (?,?,?,?)",
                  record.table.number, record.creator, record.key, record.header);
  }

  void write(const record::Update& record) { updates_.append(record); }

  void write(const record::Snapshot& record) {
    database_.run("UPDATE tables SET snapshot = ?, snapshot_seq = ? WHERE id = ?", record.text,
                  record.seq, record.table.number);
    if (record.ended) {
      database_.run("UPDATE tables SET ended = ? WHERE id = ?", unix_ms(*record.ended),
                    record.table.number);
    }
    updates_.bookmark(record.table);
  }

  void write(const record::Result& record) { results::write(database_, record); }

  void write(const record::Rekeyed&) { database_.run("UPDATE hall SET from_backup = 0"); }

  void write(const record::Listing& /*for_other_servers*/) {}

  void write(const record::Ban& ban) {
    database_.run(
        ban.lifted ? "DELETE FROM bans WHERE who = ?" : "INSERT OR IGNORE INTO bans VALUES (?)",
        ban.who);
  }

  std::optional<TableId> oldest_table_ended_before(Time cutoff) {
    auto row = database_.query("SELECT id FROM tables WHERE ended < ? ORDER BY ended LIMIT 1",
                               unix_ms(cutoff));
    return row.next() ? std::optional(TableId{row.integer(0)}) : std::nullopt;
  }

  Database database_;
  UpdateLog updates_{database_};
  bool updates_loaded_ = false;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::string& file) {
  return std::make_unique<SqliteStore>(file);
}

void copy_sqlite_store(const std::string& from, const std::string& to) {
  Database source = sqlite::open_known_format(from);
  if (source.integer("PRAGMA user_version") == 0) throw StoreError("the file is empty");
  source.run("VACUUM INTO ?", to);
  Database(to).run("UPDATE hall SET from_backup = 1");
}

}  // namespace dicehall
