"""What a flood from one address costs the players at other tables, under the default limits."""

import contextlib
import dataclasses
import json
import os
import shutil
import statistics
import subprocess
import time

from cluster import cluster, database_url, sql
from floods import all_floods
from harness import (
    LOAD_CORE,
    PEERS,
    cpu_seconds,
    data_directory,
    default_server,
    program,
    resident_kib,
    running,
)
from large_store import make_large_store
from store import fill_with_600_megabytes, sqlite_number


@contextlib.contextmanager
def client(url, role, first_line=None):
    with running(["node", PEERS / "greedy.js", url, role], LOAD_CORE) as process:
        if first_line:
            print(first_line, file=process.stdin, flush=True)
        assert process.stdout.readline(), f"{role} has failed"
        # The bystanders share its core, and should not wait for it.
        os.setpriority(os.PRIO_PROCESS, process.pid, 0 if role == "bystanders" else 19)
        yield process


def report_of(process):
    process.stdin.close()
    return json.loads(process.stdout.readline())


def describe(bystanders):
    """Each one's median move, and their worst move or reconnection with a move."""
    for name, seen in report_of(bystanders).items():
        median = statistics.median(seen["moves"] or [seen["waiting"]])
        worst = max(*seen["moves"], *seen["returns"], seen["waiting"], 0)
        miss = "" if median < 10 and worst < 250 and not seen["refused"] else " MISSED"
        yield f"{name} {median:.1f} / {worst:.0f} ms, {seen['refused']} refused{miss}"


@contextlib.contextmanager
def copy_in_sqlite(store):
    """Gives a server's flags, and a function that tells the store's size."""
    used = "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count"
    with data_directory() as data:
        shutil.copy(f"{store.data}/dicehall.sqlite3", data)
        yield [data], lambda: 4096 * sqlite_number(data, used)


@contextlib.contextmanager
def copy_in_postgres(store, parts, is_node):
    sql(parts, "CREATE DATABASE flooded TEMPLATE large")
    flags = [store.data, "--database", database_url(parts, "flooded")]
    flags += ["--nats", f"nats://{parts['nats'].address}"] if is_node else []
    yield flags, lambda: int(sql(parts, "SELECT pg_database_size('flooded')"))
    sql(parts, "DROP DATABASE flooded WITH (FORCE)")


def measure_flood(flood, store, copy, seconds):
    line = json.dumps({**dataclasses.asdict(flood), "names": store.names, "tokens": store.tokens})
    with copy as (flags, size), default_server(*flags) as (server, url):
        time.sleep(0.5)  # It gives its tables new dice, as in any copy.
        size_before, began = size(), time.monotonic()
        with client(url, "flood", line) as flooder, client(url, "bystanders") as bystanders:
            cpu_before = cpu_seconds(server)
            print("go", file=flooder.stdin, flush=True)
            time.sleep(seconds)
            cpu = (cpu_seconds(server) - cpu_before) / seconds
            results = list(describe(bystanders))
            answers = report_of(flooder)
        peak, growth = resident_kib(server, "VmHWM") * 1024 / 1e6, (size() - size_before) / 1e6
        allowed = 10 + 0.1 * (time.monotonic() - began)
    results.append(f"{peak:.0f} MB{' MISSED' if peak >= 200 else ''}, {cpu:.0%} of a core")
    results.append(f"{growth:.1f} MB stored{' MISSED' if growth > allowed else ''}")
    got = ", ".join(f"{count} {answer}" for answer, count in answers.items()) or "nothing"
    print(f"{flood.title}: {'; '.join(results)}. It got {got}.", flush=True)


def measure_backup(store):
    with copy_in_sqlite(store) as ([data], _):
        fill_with_600_megabytes(data)
        with default_server(data) as (_, url), client(url, "bystanders") as bystanders:
            command = program(data, "backup", f"{data}/copy")
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            print(f"600 MB are backed up: {'; '.join(describe(bystanders))}.", flush=True)


def measure_greed(options):
    floods = [flood for flood in all_floods() if any(part in flood.title for part in options.flood)]
    with data_directory() as data:
        store = make_large_store(data)
        print("For a bystander at each address, the median move / the worst wait")
        if "sqlite" in options.on:
            print("On sqlite")
            for flood in floods:
                measure_flood(flood, store, copy_in_sqlite(store), options.seconds)
            if options.flood == [""]:
                measure_backup(store)
        with cluster() as parts:
            sql(parts, "CREATE DATABASE large")
            migrate = program(data, "--database", database_url(parts, "large"), "migrate")
            subprocess.run(migrate, check=True, capture_output=True)
            sql(parts, "VACUUM ANALYZE", "large")
            for where in (name for name in options.on if name != "sqlite"):
                print(f"On {where}")
                for flood in floods:
                    copy = copy_in_postgres(store, parts, is_node=where == "node")
                    measure_flood(flood, store, copy, options.seconds)
