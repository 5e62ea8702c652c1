"""What a finished game takes in each store, and what it takes to delete a player."""

import contextlib
import itertools
import sqlite3
import subprocess
import time

from cluster import cluster, sql
from harness import (
    LOAD_CORE,
    data_directory,
    default_server,
    driver_command,
    program,
    report,
    running,
    server,
)

GAMES = 3000
# A game's first update seats the second player.
ACTIONS = "SELECT sum(snapshot_seq - 1) FROM tables WHERE ended IS NOT NULL"
FINISHED = "SELECT count(*) FROM tables WHERE ended IS NOT NULL"


def sqlite_number(data, query):
    with contextlib.closing(sqlite3.connect(f"{data}/dicehall.sqlite3")) as store:
        return store.execute(query).fetchone()[0]


def play_games(url, number):
    """At few tables, so that the unfinished ones hardly count."""
    with running(driver_command(url, tables=50, rate=0, seconds=3600), LOAD_CORE):
        while number(FINISHED) < GAMES:
            time.sleep(0.5)


def measure_postgres():
    with cluster() as parts:

        def number(query):
            text = sql(parts, query)
            return int(text) if text.isdigit() else None

        play_games(f"ws://{parts['node1'].address}/v1/ws", number)
        while number(f"{FINISHED} AND unfolded_from IS NOT NULL") != 0:
            time.sleep(0.5)
        number("VACUUM FULL")
        size = number(
            "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
            " WHERE relname <> 'updates'"
        )
        report("PostgreSQL, after VACUUM FULL", size / number(ACTIONS), 150, " bytes an action")


def fill_with_600_megabytes(data):
    """Copies the games that are there, as finished ones of other players."""
    with contextlib.closing(sqlite3.connect(f"{data}/dicehall.sqlite3")) as store, store:
        tables, folds = (
            store.execute(f"SELECT max(number) FROM {name}").fetchone()[0]
            for name in ("tables", "folds")
        )
        store.execute("CREATE TEMP TABLE first_mentions AS SELECT * FROM mentions")
        for copy in itertools.count(1):
            if store.execute("PRAGMA page_count").fetchone()[0] * 4096 > 600e6:
                break
            store.execute(
                "INSERT INTO tables SELECT NULL, id + ?, creator, NULL, unixepoch() * 1000,"
                " snapshot_seq, header, snapshot, lasting FROM tables WHERE number <= ?",
                (copy, tables),
            )
            store.execute(
                "INSERT INTO folds SELECT NULL, table_id + ?, first, last, packed FROM folds"
                " WHERE number <= ?",
                (copy, folds),
            )
            store.execute(
                "INSERT INTO mentions SELECT player || ?, table_id + ?, last FROM first_mentions",
                (copy, copy),
            )


def seconds_to_delete(data):
    """The player with the fewest games, of those who have some."""
    fewest = "SELECT player FROM results GROUP BY player ORDER BY count(*) LIMIT 1"
    with default_server(data) as (_, url):
        player = sqlite_number(data, fewest)
        delete = program(data, f"--listen={url.split('/')[2]}", "admin", "delete", player)
        while sqlite_number(
            data, "SELECT count(*) FROM commits WHERE number < (SELECT scan_start FROM hall)"
        ):
            time.sleep(0.1)
        start = time.perf_counter()
        subprocess.run(delete, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def measure_store(_options):
    with data_directory() as data:
        with server("dicehall", data) as (process, url):
            play_games(url, lambda query: sqlite_number(data, query))
            process.terminate()
            process.wait()
        size = sqlite_number(data, "SELECT sum(pgsize) FROM dbstat WHERE name <> 'commits'")
        report("SQLite", size / sqlite_number(data, ACTIONS), 150, " bytes an action")
        small = seconds_to_delete(data)
        fill_with_600_megabytes(data)
        large = seconds_to_delete(data)
        detail = f"{small * 1000:.0f} and {large * 1000:.0f} ms."
        report(
            f"Deleting a player from 600 MB against {size / 1e6:.0f}", large / small, 2, "x", detail
        )
    measure_postgres()
