#include "server/store/postgres/format.hpp"

#include <array>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/store/types.hpp"

namespace dicehall::postgres {
namespace {

/// Each makes one format from the one before. A released step never changes.
constexpr std::array format_steps{
    R"(DO $$ BEGIN
  IF to_regnamespace('dicehall') IS NULL THEN CREATE SCHEMA dicehall; END IF;
  CREATE TABLE hall (format bigint NOT NULL, name text NOT NULL DEFAULT gen_random_uuid());
  INSERT INTO hall VALUES (0);

  CREATE TABLE leases (
    epoch bigserial PRIMARY KEY, node bigint NOT NULL, expires timestamptz NOT NULL,
    on_bus boolean NOT NULL DEFAULT true, last_commit bigint NOT NULL DEFAULT 0,
    commit_before bigint NOT NULL DEFAULT 0);
  CREATE TABLE claims (
    name text PRIMARY KEY, owner bigint NOT NULL REFERENCES leases ON DELETE CASCADE,
    expires timestamptz);
  CREATE INDEX ON claims (expires);
  CREATE INDEX ON claims (owner);

  CREATE TABLE players (
    id text COLLATE "C" PRIMARY KEY, token_hash text NOT NULL UNIQUE, name text NOT NULL,
    bot boolean NOT NULL, last_seen bigint NOT NULL,
    rating float8, deviation float8, volatility float8, games bigint NOT NULL DEFAULT 0);
  CREATE INDEX ON players (last_seen);
  CREATE INDEX ON players ((rating - 2 * deviation)) WHERE rating IS NOT NULL;
  CREATE TABLE bans (who text PRIMARY KEY);

  CREATE TABLE tables (
    id bigint PRIMARY KEY, number bigserial UNIQUE, creator text NOT NULL, key text,
    owner bigint, from_backup boolean NOT NULL DEFAULT false, ended bigint, snapshot_seq bigint,
    header text NOT NULL, snapshot text);
  CREATE INDEX ON tables (key, creator) WHERE key IS NOT NULL;
  CREATE INDEX ON tables (owner) WHERE ended IS NULL;
  CREATE INDEX ON tables (ended) WHERE ended IS NOT NULL;
  CREATE TABLE updates (table_id bigint, seq bigint, body text NOT NULL, PRIMARY KEY (table_id, seq));

  CREATE TABLE listings (
    table_id bigint PRIMARY KEY, owner bigint NOT NULL, game text NOT NULL,
    in_lobby boolean NOT NULL, body text NOT NULL, seated text[] NOT NULL, invited text[] NOT NULL);
  CREATE INDEX ON listings (table_id) WHERE in_lobby;
  CREATE INDEX ON listings (game, table_id) WHERE in_lobby;
  CREATE INDEX ON listings USING gin ((seated || invited)) WITH (fastupdate = off);

  CREATE TABLE results (
    number bigserial PRIMARY KEY, player text NOT NULL, table_id bigint NOT NULL,
    ended bigint NOT NULL, game text NOT NULL, outcome text NOT NULL, against text NOT NULL,
    rating float8);
  CREATE INDEX ON results (player, number);
  CREATE INDEX ON results (table_id);
END $$)",
    R"(DO $$ BEGIN
  CREATE TABLE service (since bigint PRIMARY KEY, until bigint NOT NULL);
  INSERT INTO service SELECT 0, latest FROM (SELECT greatest(
    (SELECT max(last_seen) FROM players), (SELECT max(ended) FROM tables)) AS latest) AS stamps
    WHERE latest IS NOT NULL;
  DELETE FROM results WHERE NOT EXISTS (SELECT FROM tables WHERE id = table_id);
END $$)",
    // A node of an earlier format that is still running keeps SLOP's
    // ratings in `players`. The triggers keep the two places alike.
    R"(DO $$ BEGIN
  LOCK TABLE players IN EXCLUSIVE MODE;
  CREATE TABLE ratings (
    player text COLLATE "C" REFERENCES players ON DELETE CASCADE, rating float8 NOT NULL,
    deviation float8 NOT NULL, volatility float8 NOT NULL, games bigint NOT NULL, game text,
    PRIMARY KEY (player, game));
  CREATE INDEX ON ratings (game, (rating - 2 * deviation));
  INSERT INTO ratings
    SELECT id, rating, deviation, volatility, games, 'slop' FROM players WHERE games > 0;

  CREATE FUNCTION copy_to_ratings() RETURNS trigger LANGUAGE plpgsql AS $copy$ BEGIN
    INSERT INTO dicehall.ratings
      VALUES (NEW.id, NEW.rating, NEW.deviation, NEW.volatility, NEW.games, 'slop')
      ON CONFLICT (player, game) DO UPDATE SET (rating, deviation, volatility, games) =
        (NEW.rating, NEW.deviation, NEW.volatility, NEW.games);
    RETURN NULL;
  END $copy$;
  CREATE TRIGGER copy AFTER UPDATE OF rating ON players FOR EACH ROW
    WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION copy_to_ratings();
  CREATE FUNCTION copy_to_players() RETURNS trigger LANGUAGE plpgsql AS $copy$ BEGIN
    UPDATE dicehall.players SET (rating, deviation, volatility, games) =
      (NEW.rating, NEW.deviation, NEW.volatility, NEW.games) WHERE id = NEW.player;
    RETURN NULL;
  END $copy$;
  CREATE TRIGGER copy AFTER INSERT OR UPDATE ON ratings FOR EACH ROW
    WHEN (pg_trigger_depth() = 0 AND NEW.game = 'slop') EXECUTE FUNCTION copy_to_players();

  ALTER TABLE results ADD rating_before float8;
  CREATE INDEX ON results (player, game, number);
END $$)",
    R"(DO $$ BEGIN
  CREATE TABLE credentials (
    hash text PRIMARY KEY, player text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    kind text NOT NULL, made bigint NOT NULL);
  CREATE INDEX ON credentials (player);
  ALTER TABLE results ADD name text;
  UPDATE results SET name = players.name FROM players WHERE id = player;
END $$)",
    // The view is for the nodes of earlier formats that still run.
    R"(DO $$ BEGIN
  ALTER TABLE players ADD signed_up bigint, ADD address text;

  ALTER TABLE bans RENAME TO orders;
  ALTER TABLE orders ADD kind text NOT NULL DEFAULT 'ban', ADD text text NOT NULL DEFAULT '',
    ADD until bigint, DROP CONSTRAINT bans_pkey, ADD PRIMARY KEY (who, kind);
  CREATE VIEW bans AS SELECT who FROM orders
    WHERE kind = 'ban' AND (until IS NULL OR until > extract(epoch FROM now()) * 1000);

  CREATE TABLE reports (
    number bigserial PRIMARY KEY, made bigint NOT NULL,
    player text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE, digest text NOT NULL,
    body text NOT NULL, UNIQUE (player, digest));
  CREATE INDEX ON reports (made);
END $$)",
    // Every table starts out unfolded, and `tidy` does the rest. The
    // trigger is for an older node that loses its lease and wants another.
    R"(DO $$ BEGIN
  ALTER TABLE leases ADD knows_folds boolean NOT NULL DEFAULT false;
  ALTER TABLE tables ADD unfolded_from bigint DEFAULT 1;
  CREATE INDEX ON tables (number) WHERE unfolded_from IS NOT NULL;
  CREATE INDEX ON tables (ended) WHERE unfolded_from IS NOT NULL
    AND (ended IS NOT NULL OR snapshot_seq >= unfolded_from + 256);
  CREATE TABLE folds (
    table_id bigint, first bigint NOT NULL, last bigint, packed bytea NOT NULL,
    PRIMARY KEY (table_id, last));
  ALTER TABLE folds ALTER packed SET STORAGE EXTERNAL;
  CREATE TABLE mentions (
    player text COLLATE "C", table_id bigint, last bigint, PRIMARY KEY (player, table_id, last));
  CREATE INDEX ON mentions (table_id);

  CREATE FUNCTION require_folds() RETURNS trigger LANGUAGE plpgsql AS $check$ BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('dicehall folds'));
    IF EXISTS (SELECT FROM dicehall.folds) THEN
      RAISE 'the database is in a newer format than this server knows; upgrade the server';
    END IF;
    RETURN NEW;
  END $check$;
  CREATE TRIGGER require_folds BEFORE INSERT ON leases FOR EACH ROW
    WHEN (NOT NEW.knows_folds) EXECUTE FUNCTION require_folds();
END $$)",
    // A later step changes the check, which keeps an older server from taking a new lease.
    R"(DO $$ BEGIN
  DROP FUNCTION copy_to_ratings, copy_to_players, require_folds CASCADE;
  DROP VIEW bans;
  ALTER TABLE players DROP rating, DROP deviation, DROP volatility, DROP games;
  ALTER TABLE leases DROP knows_folds,
    ADD format bigint NOT NULL CONSTRAINT server_is_up_to_date CHECK (format = 7);

  CREATE TABLE chat (
    table_id bigint, number bigint, player text COLLATE "C" NOT NULL, name text NOT NULL,
    seat bigint, text text NOT NULL, PRIMARY KEY (table_id, number));
  CREATE INDEX ON chat (player);

  ALTER TABLE tables ADD lasting boolean NOT NULL DEFAULT false;
  UPDATE tables SET lasting = true WHERE header ~ '"rated":true|"fixture":|"game":"tournament"';
  CREATE INDEX ON tables (ended) WHERE ended IS NOT NULL AND NOT lasting;
  CREATE INDEX ON tables (creator) WHERE lasting;
  UPDATE players SET address = '' WHERE address IS NULL;
  CREATE INDEX ON players (last_seen) WHERE address IS NOT NULL;
  CREATE INDEX ON results (ended);
  CREATE INDEX ON players (id) WHERE token_hash = id;

  -- A node that finds a band's row locked adds another, so that none waits for another's commit.
  CREATE TABLE bands (
    number bigserial PRIMARY KEY, game text NOT NULL, band float8 NOT NULL, players bigint NOT NULL);
  CREATE INDEX ON bands (game, band);
  INSERT INTO bands (game, band, players)
    SELECT game, round((rating - 2 * deviation) / 4), count(*) FROM ratings GROUP BY 1, 2;
  CREATE FUNCTION count_in_band(one ratings, change bigint) RETURNS void LANGUAGE plpgsql AS $f$
  DECLARE its float8 := round((one.rating - 2 * one.deviation) / 4);
  BEGIN
    UPDATE dicehall.bands SET players = players + change WHERE number = (SELECT number
      FROM dicehall.bands WHERE game = one.game AND band = its LIMIT 1 FOR UPDATE SKIP LOCKED);
    IF NOT FOUND THEN INSERT INTO dicehall.bands VALUES (DEFAULT, one.game, its, change); END IF;
  END $f$;
  CREATE FUNCTION count_again() RETURNS trigger LANGUAGE plpgsql AS $f$ BEGIN
    IF TG_OP <> 'INSERT' THEN PERFORM dicehall.count_in_band(OLD, -1); END IF;
    IF TG_OP <> 'DELETE' THEN PERFORM dicehall.count_in_band(NEW, 1); END IF;
    RETURN NULL;
  END $f$;
  CREATE TRIGGER count_again AFTER INSERT OR UPDATE OR DELETE ON ratings FOR EACH ROW
    EXECUTE FUNCTION count_again();

  CREATE TABLE scripts (hash text COLLATE "C" PRIMARY KEY, source text NOT NULL);
  ALTER TABLE service ADD wall bigint NOT NULL DEFAULT 0;
  CREATE UNLOGGED TABLE identity (mark text NOT NULL);
  CREATE TABLE bulletins (
    epoch bigint, number bigserial, kind bigint NOT NULL, player text NOT NULL, text text NOT NULL,
    PRIMARY KEY (epoch, number));
END $$)",
    R"(DO $$ BEGIN
  ALTER TABLE players ADD subject text COLLATE "C", ADD site_name text;
  CREATE UNIQUE INDEX ON players (subject) WHERE subject IS NOT NULL;
  ALTER TABLE credentials ADD ends bigint;
  ALTER TABLE leases DROP CONSTRAINT server_is_up_to_date,
    ADD CONSTRAINT server_is_up_to_date CHECK (format = 8);
END $$)"};

/// Keeps every other session out, and leaves no lease that an older server could wake up to.
void take_from_older_servers(Database& database) {
  refuse_older_servers(database);
  // One that renews its lease just now is either seen to, or finds it gone.
  database.send("LOCK leases IN EXCLUSIVE MODE");
  refuse_older_servers(database);
  // In the order in which pg_dump locks them, so that neither waits for the other for ever.
  database.send(
      "DO $$ BEGIN EXECUTE (SELECT 'LOCK ' || string_agg(oid::regclass::text, ',' ORDER BY oid)"
      " FROM pg_class WHERE relnamespace = 'dicehall'::regnamespace AND relkind = 'r'); END $$");
  database.send("DELETE FROM leases");
  database.send("UPDATE tables SET owner = NULL WHERE ended IS NULL");
}

}  // namespace

std::int64_t present_format() {
  return std::ssize(format_steps);
}

std::int64_t format_of(Database& database) {
  if (database.integer(
          "SELECT 1 FROM pg_tables WHERE schemaname = 'dicehall' AND tablename = 'hall'") == 0)
    return 0;
  const std::int64_t format = database.integer("SELECT format FROM dicehall.hall");
  if (format <= present_format()) return format;
  throw StoreError(fmt::format(
      "the database has format {}, which is newer than this server's {}; upgrade the server",
      format, present_format()));
}

void refuse_older_servers(Database& database) {
  constexpr std::int64_t longest_watch_seconds = 10;
  const std::int64_t format = format_of(database);
  if (format == 0 || format == present_format()) return;
  // If the clock is behind what is stored, only a renewal says that a lease is held.
  const char* seen_later =
      "SELECT 1 FROM players"
      " WHERE last_seen > (extract(epoch FROM now() + '1 min') * 1000)::bigint LIMIT 1";
  const bool is_clock_behind = database.integer(seen_later) != 0;
  const auto began = std::chrono::steady_clock::now();
  for (std::optional<std::string> first_end;; database.send("SELECT pg_sleep(0.1)")) {
    auto last = database.query(
        "SELECT expires, ceil(extract(epoch FROM expires - clock_timestamp())) FROM leases"
        " WHERE expires > clock_timestamp() ORDER BY 1 DESC LIMIT 1");
    if (!last.next()) return;
    if (!first_end) first_end = last.text(0);
    if (last.text(0) != first_end ||
        (!is_clock_behind && last.integer(1) > longest_watch_seconds)) {
      throw StoreError(fmt::format(
          "the database must be upgraded from format {} to {}, but an older server holds a lease "
          "in it, so nothing was changed. Stop every older server first. The lease ends in {} s, "
          "unless it is renewed",
          format, present_format(), last.integer(1)));
    }
    if (is_clock_behind && std::chrono::steady_clock::now() - began > std::chrono::seconds(2))
      return;
  }
}

void upgrade(Database& database) {
  if (database.integer("SELECT 1 WHERE getdatabaseencoding() = 'UTF8'") == 0) {
    throw StoreError("the database must have the encoding UTF8");
  }
  database.send("BEGIN ISOLATION LEVEL READ COMMITTED");
  // Servers that start together take turns.
  database.send("SELECT pg_advisory_xact_lock(hashtext('dicehall format'))");
  const std::int64_t found = format_of(database);
  if (found != 0 && found != present_format()) {
    spdlog::info("the database has format {}, and needs upgrading to {}", found, present_format());
    take_from_older_servers(database);
  }
  // Unlike play, a step goes through whole tables.
  database.send("SET LOCAL enable_seqscan = on");
  for (std::int64_t format = found; format < present_format();) {
    database.send(format_steps.at(format));
    database.send("UPDATE hall SET format = $1", {++format});
  }
  database.query("COMMIT");
  if (found == 0)
    spdlog::warn("made a new, empty store, as there was none: the database {}", database.name());
}

}  // namespace dicehall::postgres
