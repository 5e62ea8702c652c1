"""Measures Dicehall beside its peers and against its targets. See docs/performance.md."""

import argparse
import contextlib
import sqlite3
import statistics
import time

from chart import write_chart
from cluster import measure_cluster
from greed import measure_greed
from harness import (
    BUILD,
    LOAD_CORE,
    data_directory,
    drive,
    load,
    load_command,
    resident_kib,
    running,
    server,
    sync_milliseconds,
)
from programs import run_arena

TITLES = {
    "floor": "Bare Beast relay",
    "dicehall": "Dicehall",
    "ws": "Node ws",
    "colyseus": "Colyseus",
    "boardgameio": "boardgame.io",
}
CPU_TARGETS = {"floor": 1.5, "ws": 0.8, "colyseus": 0.8, "boardgameio": 0.1}
TABLES = 500


def report(measure, value, target, unit, detail=""):
    verdict = "met" if value <= target else "MISSED"
    print(
        f"{measure}: {value:.2f}{unit}, target {target:.2f}{unit}, {verdict}. {detail}", flush=True
    )


def spread(values):
    return f"{statistics.median(values):.1f} ({min(values):.1f} to {max(values):.1f})"


def offered_rate(name, options):
    """The common rate, or half of its own peak for a server that cannot keep up with that."""
    if drive(name, TABLES, options.rate, 2)[0] >= 0.9 * options.rate:
        return options.rate
    return round(drive(name, TABLES, 0, 2)[0] / 2)


def compare_cpu(options):
    rates = {name: offered_rate(name, options) for name in TITLES}
    costs = {name: [] for name in TITLES}
    served = {name: [] for name in TITLES}
    for _ in range(options.rounds):
        for name in TITLES:
            rate, cost = drive(name, TABLES, rates[name], options.seconds)
            served[name].append(rate)
            costs[name].append(cost)
    for name, title in TITLES.items():
        load_text = f"served {statistics.median(served[name]):.0f} of {rates[name]} a second"
        print(f"{title}: {spread(costs[name])} µs an action, {load_text}")
    for name, target in CPU_TARGETS.items():
        ratios = [
            ours / theirs for ours, theirs in zip(costs["dicehall"], costs[name], strict=True)
        ]
        detail = f"Rounds gave {min(ratios):.2f} to {max(ratios):.2f}."
        report(f"CPU against {TITLES[name]}", statistics.median(ratios), target, "x", detail)
    medians = {title: statistics.median(costs[name]) for name, title in TITLES.items()}
    write_chart(BUILD / "cpu-per-action.svg", medians, highlighted="Dicehall")


def measure_scaling(options):
    ratios = []
    for _ in range(options.rounds):
        few, many = (drive("dicehall", n, options.rate, options.seconds)[1] for n in (TABLES, 5000))
        ratios.append(many / few)
    detail = f"Rounds gave {min(ratios):.2f} to {max(ratios):.2f}."
    report("CPU at 5,000 tables against 500", statistics.median(ratios), 1.2, "x", detail)


def load_fresh_server(options, **flags):
    with server("dicehall") as (_, url):
        return load(url, tables=TABLES, seconds=options.seconds, **flags)


def measure_latency(options):
    peak = load_fresh_server(options)["actions_per_second"]
    alone, watched = [], []
    for _ in range(options.rounds):
        for p99s, spectators in ((alone, 0), (watched, 1000)):
            result = load_fresh_server(options, rate=round(peak / 2), spectators=spectators)
            p99s.append(result["latency_ms"]["p99"])
    sync = sync_milliseconds()
    detail = f"Rounds: {spread(alone)}. The peak was {peak:.0f} a second, a sync {sync:.2f} ms."
    report("p99 at half of peak", statistics.median(alone), 2 * sync + 2, " ms", detail)
    ratio = statistics.median(watched) / statistics.median(alone)
    report("p99 beside 1,000 spectators", ratio, 2, "x", f"Rounds: {spread(watched)} ms.")


def wait_for_tables(data, condition, count):
    with contextlib.closing(sqlite3.connect(f"{data}/dicehall.sqlite3")) as store:
        while store.execute(f"SELECT count(*) FROM tables WHERE {condition}").fetchone()[0] < count:
            time.sleep(0.2)


def measure_memory(_options):
    tables = 7500
    with data_directory() as data, server("dicehall", data) as (process, url):
        before = resident_kib(process)
        with running(load_command(url, tables=tables, rate=1, seconds=600), LOAD_CORE):
            wait_for_tables(data, "id IN (SELECT table_id FROM updates)", tables)
            each = (resident_kib(process) - before) / (2 * tables)
    report("Memory per idle seated connection, at 15,000", each, 10, " KiB")


def measure_restart(options):
    with data_directory() as data:
        with (
            server("dicehall", data) as (process, url),
            running(load_command(url, tables=5000, seconds=3600), LOAD_CORE),
        ):
            wait_for_tables(data, "ended IS NOT NULL", options.finished)
            process.kill()
        start = time.perf_counter()
        with server("dicehall", data):
            seconds = time.perf_counter() - start
    report(
        f"Restart after a kill, 5,000 tables live and {options.finished:,} ended", seconds, 2, " s"
    )


def measure_programs(_options):
    seconds, few, _ = run_arena(10_000)
    report("10,000 games of a Python program, on two cores", seconds, 20, " s")
    _, many, result = run_arena(100_000)
    detail = f"{few} and {many} KiB. It won {result['win_rate']:.2%} against perfect."
    report("The arena's memory at 100,000 games against 10,000", many / few, 1.1, "x", detail)


PARTS = {
    "cpu": compare_cpu,
    "scaling": measure_scaling,
    "latency": measure_latency,
    "memory": measure_memory,
    "restart": measure_restart,
    "greed": measure_greed,
    "programs": measure_programs,
    "cluster": measure_cluster,
}


def main():
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=4, help="measured in each round")
    parser.add_argument("--rate", type=int, default=8000, help="actions offered a second")
    parser.add_argument("--cluster-rate", type=int, default=3000, help="the same, for a cluster")
    parser.add_argument("--finished", type=int, default=50_000, help="tables before the restart")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in options.parts or PARTS:
        PARTS[part](options)


if __name__ == "__main__":
    main()
