"""Measures Dicehall beside its peers and against its targets. See docs/performance.md."""

import argparse
import contextlib
import sqlite3
import statistics
import subprocess
import time

from chart import write_chart
from cluster import measure_cluster
from greed import measure_greed
from harness import (
    BUILD,
    LOAD_CORE,
    data_directory,
    drive,
    driver_command,
    load,
    load_command,
    report,
    resident_kib,
    running,
    server,
)
from instructions import count_instructions
from programs import run_arena
from store import measure_store

TITLES = {
    "floor": "Bare Beast relay",
    "durable": "Durable relay",
    "dicehall": "Dicehall",
    "bun": "Bun",
    "ws": "Node ws",
    "colyseus": "Colyseus",
    "boardgameio": "boardgame.io",
}
HEAVY, LIGHT = 8000, 800  # Actions a second.
TARGETS = {
    HEAVY: [
        ("cpu", "ws", 0.9),
        ("cpu", "colyseus", 0.75),
        ("cpu", "durable", 1.4),
        ("p50", "durable", 4),
    ],
    LIGHT: [],
}
TABLES = 500


def spread(values, digits=1):
    middle, least, most = statistics.median(values), min(values), max(values)
    return f"{middle:.{digits}f} ({least:.{digits}f} to {most:.{digits}f})"


def compare_at(rate, options):
    """Gives each server's median CPU."""
    # boardgame.io cannot serve the heavy load.
    rounds = {name: [] for name in TITLES if rate == LIGHT or name != "boardgameio"}
    for _ in range(options.rounds):
        for name, results in rounds.items():
            results.append(drive(name, TABLES, rate, options.seconds))

    def each(name, measure):
        return [getattr(result, measure) for result in rounds[name]]

    def ratios(name, measure):
        pairs = zip(each("dicehall", measure), each(name, measure), strict=True)
        return [ours / theirs for ours, theirs in pairs]

    for name in rounds:
        print(
            f"{TITLES[name]}, serving {min(each(name, 'rate')):.0f} of {rate} a second:"
            f" {spread(each(name, 'cpu'))} µs an action, p50 {spread(each(name, 'p50'), 2)} ms,"
            f" p99 {spread(each(name, 'p99'))} ms,"
            f" the driver's longest stall {spread(each(name, 'stall'), 0)} ms."
            f" Dicehall's CPU is {spread(ratios(name, 'cpu'), 2)}x"
        )
    for measure, name, target in TARGETS[rate]:
        ratio = statistics.median(ratios(name, measure))
        report(f"{measure} against {TITLES[name]} at {rate} a second", ratio, target, "x")
    return {TITLES[name]: statistics.median(each(name, "cpu")) for name in rounds}


def compare_cpu(options):
    loads = {rate: compare_at(rate, options) for rate in (HEAVY, LIGHT)}
    write_chart(BUILD / "cpu-per-action.svg", loads, highlighted="Dicehall")


def measure_answers(options):
    """Each table moves as soon as it has been answered."""
    pairs = [
        [drive("dicehall", tables, 0, options.seconds).p50 for tables in (2, 1)]
        for _ in range(options.rounds)
    ]
    detail = " against ".join(f"{spread(each, 2)} ms" for each in zip(*pairs, strict=True))
    ratio = statistics.median(beside / alone for beside, alone in pairs)
    report("A round trip beside another table against one alone", ratio, 2, "x", detail)


def measure_scaling(options):
    ratios = []
    for _ in range(options.rounds):
        few, many = (drive("dicehall", n, HEAVY, options.seconds).cpu for n in (TABLES, 5000))
        ratios.append(many / few)
    detail = f"Rounds gave {min(ratios):.2f} to {max(ratios):.2f}."
    report("CPU at 5,000 tables against 500", statistics.median(ratios), 1.2, "x", detail)


def load_fresh_server(options, **flags):
    with server("dicehall") as (_, url):
        return load(url, tables=TABLES, seconds=options.seconds, **flags)


def measure_spectators(options):
    rate = round(load_fresh_server(options)["actions_per_second"] / 2)
    alone, watched = [], []
    for _ in range(options.rounds):
        for p99s, spectators in ((alone, 0), (watched, 1000)):
            result = load_fresh_server(options, rate=rate, spectators=spectators)
            p99s.append(result["latency_ms"]["p99"])
    ratio = statistics.median(watched) / statistics.median(alone)
    detail = f"Alone {spread(alone)} ms, and beside them {spread(watched)} ms."
    report(f"p99 beside 1,000 spectators, at {rate} a second", ratio, 2, "x", detail)


def wait_for_tables(data, condition, count):
    with contextlib.closing(sqlite3.connect(f"{data}/dicehall.sqlite3")) as store:
        while store.execute(f"SELECT count(*) FROM tables WHERE {condition}").fetchone()[0] < count:
            time.sleep(0.2)


def measure_memory(_options):
    tables = 7500
    with data_directory() as data, server("dicehall", data) as (process, url):
        before = resident_kib(process)
        with running(load_command(url, tables=tables, rate=1, seconds=600), LOAD_CORE):
            wait_for_tables(data, "true", tables)
            time.sleep(1)  # For the last to be joined.
            each = (resident_kib(process) - before) / (2 * tables)
    report("Memory per idle seated connection, at 15,000", each, 10, " KiB")


def kib_per_idle_table(game):
    """With the connections of its two seats, and then alone, after a restart."""
    tables = 3000
    with data_directory() as data:
        with server("dicehall", data) as (process, url):
            empty = resident_kib(process)
            with running(driver_command(url, tables, 1, 600, game=game), LOAD_CORE) as driver:
                driver.stdout.readline()
                seated = resident_kib(process)
            process.terminate()
            process.wait()
        with server("dicehall", data) as (process, _):
            return (seated - empty) / tables, (resident_kib(process) - empty) / tables


def measure_scripts(options):
    for rate in (HEAVY // 2, LIGHT):
        pairs = [
            [
                drive("dicehall", TABLES, rate, options.seconds, game).cpu
                for game in ("yacht", "slop")
            ]
            for _ in range(options.rounds)
        ]
        detail = " against ".join(f"{spread(each)} µs" for each in zip(*pairs, strict=True))
        ratio = statistics.median(yacht / slop for yacht, slop in pairs)
        report(f"CPU for a Yacht action against SLOP's, at {rate} a second", ratio, 3, "x", detail)
    sizes = zip(
        ("with its players", "alone"), *map(kib_per_idle_table, ("yacht", "slop")), strict=True
    )
    for how, yacht, slop in sizes:
        detail = f"{yacht:.1f} against {slop:.1f} KiB."
        report(
            f"Memory for an idle Yacht table against SLOP's, {how}", yacht / slop, 2, "x", detail
        )


def measure_chains(_options):
    subprocess.run([BUILD / "bin/bench-chains"], check=True)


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
    "instructions": count_instructions,
    "cpu": compare_cpu,
    "answers": measure_answers,
    "scaling": measure_scaling,
    "spectators": measure_spectators,
    "store": measure_store,
    "memory": measure_memory,
    "scripts": measure_scripts,
    "chains": measure_chains,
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
    parser.add_argument("--cluster-rate", type=int, default=3000, help="actions a second")
    parser.add_argument("--finished", type=int, default=50_000, help="tables before the restart")
    parser.add_argument("--flood", nargs="+", default=[""], help="words in the floods' titles")
    stores = ["sqlite", "postgres", "node"]
    parser.add_argument(
        "--on", nargs="+", choices=stores, default=stores[:2], help="for the floods"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in options.parts or PARTS:
        PARTS[part](options)


if __name__ == "__main__":
    main()
