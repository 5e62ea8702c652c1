"""What one greedy client costs a player at another table, under the default limits."""

import contextlib
import itertools
import json
import math
import os
import sqlite3
import statistics
import subprocess
import time
from pathlib import Path

from harness import BUILD, LOAD_CORE, PEERS, SERVER_CORE, data_directory, running

SECRET = "known-only-to-the-benchmark"
CLIENTS = {
    "nobody": "nobody else is there",
    "house": "100 house games that cannot be won",
    "chains": "the same with chains of snakes",
    "boards_left": "300 new boards against perfect, each left",
    "boards_kept": "100 new boards against perfect, kept",
    "tables": "900 players create and list",
    "downloads": "900 downloads of a long log",
    "catch_ups": "900 catch-ups on it",
    "queue": "990 bots repeat queue",
    "actions": "10 players act without a pause",
    "stalled": "a watcher stops reading",
}


def program(data, *arguments):
    return [BUILD / "bin/dicehall-server", "--data", data, "--admin-secret", SECRET, *arguments]


@contextlib.contextmanager
def default_server(data):
    with running(program(data, "--listen=127.0.0.1:0", "--log-level=warn"), SERVER_CORE) as process:
        yield process, process.stdout.readline().split()[-1]


@contextlib.contextmanager
def client(url, role):
    with running(["node", PEERS / "greedy.js", url, role], LOAD_CORE) as process:
        assert process.stdout.readline(), f"{role} has failed"
        # The bystander shares its core, and should not wait for it.
        os.setpriority(os.PRIO_PROCESS, process.pid, 0 if role == "bystander" else 19)
        yield process


def bytes_written(process):
    return int(Path(f"/proc/{process.pid}/io").read_text().split("\nwrite_bytes:")[1].split()[0])


def report_bystander(title, url, meanwhile):
    with client(url, "bystander") as bystander:
        detail = meanwhile() or ""
        bystander.stdin.close()
        result = json.loads(bystander.stdout.readline())
    median, refused = statistics.median(result["waits"]), result["refused"]
    verdict = "met" if median < 10 and refused == 0 else "MISSED"
    print(
        f"While {title}: median {median:.1f} ms, worst {max(result['waits']):.0f} ms,"
        f" worst reconnection and move {max(result['returns'], default=math.inf):.0f} ms,"
        f" {refused} refused, {verdict}. {detail}",
        flush=True,
    )


def measure_client(role, seconds):
    with data_directory() as data, default_server(data) as (server, url), client(url, role):
        time.sleep(1)
        before = bytes_written(server)
        time.sleep(seconds)
        rate = (bytes_written(server) - before) / seconds / 1e6
        detail = f"Without the bystander, {rate:.1f} MB/s of disk."
        report_bystander(CLIENTS[role], url, lambda: time.sleep(seconds) or detail)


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


def measure_backup():
    def back_up():
        start = time.perf_counter()
        command = program(data, "backup", f"{data}/copy")
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return f"It took {time.perf_counter() - start:.1f} s."

    with data_directory() as data:
        with default_server(data) as (server, url):
            with client(url, "downloads"):
                pass  # It has made a long log by now.
            server.terminate()
            server.wait()
        fill_with_600_megabytes(data)
        with default_server(data) as (_, url):
            report_bystander("600 MB are backed up", url, back_up)


def measure_greed(options):
    for role in CLIENTS:
        measure_client(role, options.seconds)
    measure_backup()
