"""What a cluster costs, with all of it and the load on this one machine."""

import contextlib
import json
import os
import re
import signal
import statistics
import subprocess
import time
import urllib.request
from pathlib import Path
from types import SimpleNamespace

from harness import HERE, LIFTED_LIMITS, LOAD_CORE, cpu_seconds, load_command, running

TABLES = 500
NODES = ("node1", "node2", "node3")


@contextlib.contextmanager
def cluster():
    """Gives each part's `address` and `pid`, by name."""
    command = [HERE.parents[1] / "scripts/cluster", *LIFTED_LIMITS]
    # /tmp may be in memory, where a sync is free.
    env = {**os.environ, "PORT": "17070", "TMPDIR": "/var/tmp"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            parts = {}
            while "haproxy" not in parts:
                name, address, _, pid = process.stdout.readline().split()
                parts[name] = SimpleNamespace(address=address, pid=int(pid))
            yield parts
        finally:
            process.terminate()
            process.communicate()


def database_url(parts, name):
    postgres = parts["postgres"]
    password = Path(f"/proc/{postgres.pid}/cwd/../password").read_text().strip()
    return f"postgres://dicehall:{password}@{postgres.address}/{name}"


def sql(parts, statement, database="postgres"):
    command = ["psql", "-XAtc", statement, database_url(parts, database)]
    env = {**os.environ, "PGOPTIONS": "-c search_path=dicehall"}
    return subprocess.check_output(command, env=env, text=True).strip()


def cpu_with_children(part):
    children = Path(f"/proc/{part.pid}/task/{part.pid}/children").read_text().split()
    seconds = cpu_seconds(part)
    for pid in children:
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            seconds += cpu_seconds(SimpleNamespace(pid=pid))
    return seconds


def metric(node, name):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://{node.address}/metrics") as page:
        return float(re.search(rf"^dicehall_{name} (\S+)", page.read().decode(), re.M)[1])


def one_round(count, options):
    """µs of CPU an action in each part, each node's share of the actions, and the latencies."""
    with cluster() as parts:
        nodes = [parts[name] for name in NODES[:count]]
        command = load_command(nodes[0].address, tables=TABLES, rate=options.cluster_rate)
        command += ["--warmup=3", f"--seconds={options.seconds + 1}"]
        command += [f"--also={node.address}" for node in nodes[1:]]
        measured = (*NODES[:count], "postgres", "nats")

        def counters():
            actions = [metric(node, "actions_total") for node in nodes]
            return actions + [cpu_with_children(parts[name]) for name in measured]

        with running(command, LOAD_CORE) as load:
            while metric(nodes[0], "actions_total") == 0:
                time.sleep(0.1)
            time.sleep(3)
            before = counters()
            time.sleep(options.seconds)
            spent = [now - then for now, then in zip(counters(), before, strict=True)]
            latency = json.loads(load.stdout.read())["latency_ms"]
    actions = sum(spent[:count])
    costs = zip(measured, spent[count:], strict=True)
    figures = {f"{name} µs": seconds * 1e6 / actions for name, seconds in costs}
    figures |= {f"{NODES[i]} % of actions": 100 * spent[i] / actions for i in range(count)}
    return figures | {"p50 ms": latency["p50"], "p99 ms": latency["p99"]}


def seconds_to_take_over(tables, stop):
    with cluster() as parts:
        first, *others = (parts[name] for name in NODES)
        with running(load_command(first.address, tables=tables, seconds=600), LOAD_CORE):
            while metric(first, "actions_total") < 10 * tables:
                time.sleep(0.2)
            began = time.perf_counter()
            os.kill(first.pid, stop)
            # Some were between one game and the next.
            while sum(metric(node, "tables") for node in others) < 0.98 * tables:
                time.sleep(0.02)
            return time.perf_counter() - began


def measure_cluster(options):
    rounds = {count: [] for count in (1, 2, 3)}
    for _ in range(options.rounds):
        for count, results in rounds.items():
            results.append(one_round(count, options))
    for count, results in rounds.items():
        medians = (
            f"{name} {statistics.median(r[name] for r in results):.1f}" for name in results[0]
        )
        print(
            f"{count} nodes, {options.cluster_rate} actions a second:",
            ", ".join(medians),
            flush=True,
        )
    for stop in (signal.SIGKILL, signal.SIGTERM):
        print(
            f"5,000 tables taken over after {stop.name}: {seconds_to_take_over(5000, stop):.1f} s"
        )
