#include "server/store/sqlite_store.hpp"

#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "server/store/results.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/update_log.hpp"

namespace dicehall {
namespace {

using sqlite::Database;

constexpr std::int64_t format_version = 1;
constexpr std::int64_t application_id = 0x44696365;  // "Dice"

constexpr const char* schema = R"(
  CREATE TABLE hall (scan_start INTEGER NOT NULL, from_backup INTEGER NOT NULL);
  INSERT INTO hall VALUES (1, 0);

  CREATE TABLE players (
    id TEXT PRIMARY KEY, token_hash TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
    bot INTEGER NOT NULL, last_seen INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX players_by_last_seen ON players (last_seen);

  CREATE TABLE tables (
    number INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, creator TEXT NOT NULL, key TEXT,
    ended INTEGER, snapshot_seq INTEGER, header TEXT NOT NULL, snapshot TEXT);
  CREATE INDEX tables_by_key ON tables (creator, key) WHERE key IS NOT NULL;
  CREATE INDEX tables_by_end ON tables (ended);

  CREATE TABLE updates (
    position INTEGER PRIMARY KEY, table_id INTEGER NOT NULL, seq INTEGER NOT NULL,
    previous INTEGER NOT NULL, body TEXT NOT NULL);
  CREATE TABLE bookmarks (
    table_id INTEGER, seq INTEGER, position INTEGER NOT NULL,
    PRIMARY KEY (table_id, seq)) WITHOUT ROWID;
)";

void refuse_newer_format(std::int64_t version) {
  if (version <= format_version) return;
  throw StoreError(fmt::format(
      "the store has format {}, which is newer than this server's {}; upgrade the server", version,
      format_version));
}

/// `user_version`, read from the file's header, since even opening it with SQLite makes side files.
std::int64_t version_in_header(const std::string& file) {
  constexpr std::size_t offset = 60;
  std::string header(offset + 4, '\0');
  std::ifstream(file, std::ios::binary).read(header.data(), std::ssize(header));
  if (!header.starts_with("SQLite format 3")) return 0;
  std::int64_t version = 0;
  for (const char byte : header.substr(offset))
    version = version * 256 + static_cast<unsigned char>(byte);
  return version;
}

Database open_known_format(const std::string& file) {
  refuse_newer_format(version_in_header(file));
  // After a crash the newer version number may be in the write-ahead log alone.
  Database database(file);
  database.checkpoint_on_close(false);
  refuse_newer_format(database.integer("PRAGMA user_version"));
  if (database.integer("PRAGMA application_id") != application_id &&
      database.integer("PRAGMA schema_version") != 0) {
    throw StoreError("the file is not a Dicehall store");
  }
  database.checkpoint_on_close(true);
  return database;
}

std::optional<StoredTable> next_table(sqlite::Rows& rows) {
  if (!rows.next()) return {};
  return StoredTable{
      {rows.integer(0)}, rows.text(1), rows.text(2), rows.integer(3), rows.integer(4) != 0};
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::string& file) : database_(open_known_format(file)) {
    database_.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        "PRAGMA journal_size_limit = 67108864; PRAGMA temp_store = MEMORY; PRAGMA foreign_keys = "
        "ON;");
    // A checkpoint holds up the next commit. Many small ones cost no more than a few large ones.
    database_.run_script("PRAGMA wal_autocheckpoint = 128");
    if (database_.integer("PRAGMA user_version") == 0) {
      database_.run_script(
          fmt::format("BEGIN; {} {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT;",
                      schema, results::schema, application_id, format_version));
    }
  }

  Recovered recover() override {
    updates_.load();
    updates_loaded_ = true;
    Recovered recovered{.from_backup = database_.integer("SELECT from_backup FROM hall") != 0};
    auto rows = database_.query(
        "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE ended IS "
        "NULL");
    while (auto table = next_table(rows)) {
      if (const auto last = updates_.last_seq_past_bookmark(table->id)) {
        table->later_updates = updates_.read(table->id, table->snapshot_seq, *last);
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
    if (!row.next()) return {};
    return Player{row.text(0), row.text(1), row.integer(2) != 0, Time(Duration(row.integer(3)))};
  }

  bool has_player(const PlayerId& player) override {
    return database_.integer("SELECT 1 FROM players WHERE id = ?", player) != 0;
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
        "SELECT id, header, snapshot, snapshot_seq, ended IS NOT NULL FROM tables WHERE creator = "
        "? AND key = ?"
        " ORDER BY number DESC LIMIT 1",
        creator, key);
    return next_table(rows);
  }

  std::vector<std::string> read_updates(TableId table, Seq after, Seq last) override {
    return updates_.read(table, after, last);
  }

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

 private:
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
  Database source = open_known_format(from);
  if (source.integer("PRAGMA user_version") == 0) throw StoreError("the file is empty");
  source.run("VACUUM INTO ?", to);
  Database(to).run("UPDATE hall SET from_backup = 1");
}

}  // namespace dicehall
