#include "server/store/sqlite/format.hpp"

#include <array>
#include <fstream>

#include <fmt/format.h>

#include "server/store/sqlite/folds.hpp"

namespace dicehall::sqlite {
namespace {

/// Each makes one format from the one before. A released step never changes.
constexpr std::array steps{R"(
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

  CREATE TABLE results (
    number INTEGER PRIMARY KEY, player TEXT NOT NULL, table_id INTEGER NOT NULL,
    ended INTEGER NOT NULL, game TEXT NOT NULL, outcome TEXT NOT NULL, against TEXT NOT NULL,
    rating REAL);
  CREATE INDEX results_by_player ON results (player);

  CREATE TABLE ratings (
    player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE, rating REAL NOT NULL,
    deviation REAL NOT NULL, volatility REAL NOT NULL, games INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX ratings_by_rank ON ratings (rating - 2 * deviation);
)",
                           R"(
  CREATE TABLE bans (who TEXT PRIMARY KEY) WITHOUT ROWID;
)",
                           R"(
  CREATE TABLE service (since INTEGER PRIMARY KEY, until INTEGER NOT NULL);
  INSERT INTO service SELECT 0, latest FROM (SELECT max(at) AS latest FROM (
    SELECT max(last_seen) AS at FROM players UNION SELECT max(ended) FROM tables))
    WHERE latest IS NOT NULL;
  CREATE INDEX results_by_table ON results (table_id);
  DELETE FROM results WHERE table_id NOT IN (SELECT id FROM tables);
)",
                           R"(
  ALTER TABLE ratings RENAME TO slop_ratings;
  CREATE TABLE ratings (
    player TEXT REFERENCES players ON DELETE CASCADE, game TEXT, rating REAL NOT NULL,
    deviation REAL NOT NULL, volatility REAL NOT NULL, games INTEGER NOT NULL,
    PRIMARY KEY (player, game)) WITHOUT ROWID;
  INSERT INTO ratings SELECT player, 'slop', rating, deviation, volatility, games FROM slop_ratings
    WHERE player IN (SELECT id FROM players);
  DROP TABLE slop_ratings;
  CREATE INDEX ratings_by_rank ON ratings (game, rating - 2 * deviation);

  ALTER TABLE results ADD rating_before REAL;
  DROP INDEX results_by_player;
  CREATE INDEX results_by_player ON results (player, game);
)",
                           R"(
  CREATE TABLE credentials (
    hash TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL, made INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX credentials_by_player ON credentials (player);
  ALTER TABLE results ADD name TEXT;
  UPDATE results SET name = (SELECT name FROM players WHERE id = player);
)",
                           R"(
  ALTER TABLE players ADD signed_up INTEGER;
  ALTER TABLE players ADD address TEXT;

  CREATE TABLE orders (
    who TEXT, kind TEXT, text TEXT NOT NULL, until INTEGER, PRIMARY KEY (who, kind)) WITHOUT ROWID;
  INSERT INTO orders SELECT who, 'ban', '', NULL FROM bans;
  DROP TABLE bans;

  CREATE TABLE reports (
    number INTEGER PRIMARY KEY AUTOINCREMENT, made INTEGER NOT NULL,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE, digest TEXT NOT NULL,
    body TEXT NOT NULL, UNIQUE (player, digest));
  CREATE INDEX reports_by_age ON reports (made);
)",
                           R"(
  CREATE TABLE commits (number INTEGER PRIMARY KEY, packed BLOB NOT NULL);
  CREATE TABLE folds (
    number INTEGER PRIMARY KEY, table_id INTEGER NOT NULL, first INTEGER NOT NULL,
    last INTEGER NOT NULL, packed BLOB NOT NULL);
  CREATE UNIQUE INDEX folds_by_table ON folds (table_id, last);
  CREATE TABLE mentions (
    player TEXT, table_id INTEGER, last INTEGER, PRIMARY KEY (player, table_id, last)) WITHOUT ROWID;
  CREATE INDEX mentions_by_table ON mentions (table_id);
  DROP TABLE bookmarks;

  ALTER TABLE hall ADD trimmed_to INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE hall ADD stale_dice TEXT NOT NULL DEFAULT '';
  UPDATE hall SET scan_start = 1, from_backup = from_backup <> 0;
)",
                           R"(
  DROP TABLE updates;
)",
                           R"(
  CREATE TABLE chat (
    table_id INTEGER, number INTEGER, player TEXT NOT NULL, name TEXT NOT NULL, seat INTEGER,
    text TEXT NOT NULL, PRIMARY KEY (table_id, number)) WITHOUT ROWID;
  CREATE INDEX chat_by_player ON chat (player);

  ALTER TABLE tables ADD lasting INTEGER NOT NULL DEFAULT 0;
  UPDATE tables SET lasting = 1 WHERE instr(header, '"rated":true')
    OR instr(header, '"fixture":') OR instr(header, '"game":"tournament"');
  CREATE INDEX casual_tables_by_end ON tables (ended) WHERE NOT lasting;
  CREATE INDEX lasting_tables_by_creator ON tables (creator) WHERE lasting;
  UPDATE players SET address = '' WHERE address IS NULL;
  CREATE INDEX addresses_by_last_seen ON players (last_seen) WHERE address NOTNULL;
  CREATE INDEX results_by_end ON results (ended);

  CREATE TABLE bands (
    game TEXT, band REAL, players INTEGER NOT NULL, PRIMARY KEY (game, band)) WITHOUT ROWID;
  INSERT INTO bands
    SELECT game, round((rating - 2 * deviation) / 4), count(*) FROM ratings GROUP BY 1, 2;
  CREATE TRIGGER count_in AFTER INSERT ON ratings BEGIN
    INSERT INTO bands VALUES (NEW.game, round((NEW.rating - 2 * NEW.deviation) / 4), 1)
      ON CONFLICT DO UPDATE SET players = players + 1;
  END;
  CREATE TRIGGER count_out AFTER DELETE ON ratings BEGIN
    UPDATE bands SET players = players - 1
      WHERE game = OLD.game AND band = round((OLD.rating - 2 * OLD.deviation) / 4);
  END;
  CREATE TRIGGER count_again AFTER UPDATE ON ratings BEGIN
    INSERT INTO bands VALUES (OLD.game, round((OLD.rating - 2 * OLD.deviation) / 4), -1),
      (NEW.game, round((NEW.rating - 2 * NEW.deviation) / 4), 1)
      ON CONFLICT DO UPDATE SET players = players + excluded.players;
  END;

  CREATE TABLE scripts (hash TEXT PRIMARY KEY, source TEXT NOT NULL);
  ALTER TABLE service ADD wall INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE hall ADD identity TEXT NOT NULL DEFAULT '';
)",
                           R"(
  ALTER TABLE players ADD subject TEXT;
  ALTER TABLE players ADD site_name TEXT;
  CREATE UNIQUE INDEX players_by_subject ON players (subject) WHERE subject IS NOT NULL;
  ALTER TABLE credentials ADD ends INTEGER;
)"};

static_assert(steps.size() == present_format);
constexpr std::int64_t application_id = 0x44696365;  // "Dice"

void refuse_newer_format(std::int64_t version) {
  if (version <= present_format) return;
  throw StoreError(fmt::format(
      "the store has format {}, which is newer than this server's {}; upgrade the server", version,
      present_format));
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

}  // namespace

Database open_known_format(const std::string& file) try {
  refuse_newer_format(version_in_header(file));
  // After a crash the newer version number may be in the write-ahead log alone.
  Database database(file);
  database.checkpoint_on_close(false);
  refuse_newer_format(database.integer("PRAGMA user_version"));
  if (database.integer("PRAGMA application_id") != application_id &&
      database.integer("PRAGMA schema_version") != 0) {
    throw StoreError("the file is not a Dicehall store");
  }
  database.run_script("SELECT count(*) FROM sqlite_schema");
  database.checkpoint_on_close(true);
  return database;
} catch (const StoreDamage& damage) {
  throw StoreError(fmt::format(
      "{}. Its first pages are damaged, or it is no store, so nothing can be saved from it. "
      "Restore an earlier backup into an empty directory",
      damage.what()));
}

void upgrade(Database& database, std::int64_t to) {
  for (auto version = database.integer("PRAGMA user_version"); version < to; ++version) {
    if (version == folding_format) fold_single_updates(database);
    database.run_script(
        fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT;",
                    steps.at(version), application_id, version + 1));
  }
}

}  // namespace dicehall::sqlite
