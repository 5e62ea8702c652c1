"""Starts the servers and the load, and reads what they cost from /proc."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
PEERS = HERE / "peers"
SECRET = "known-only-to-the-benchmark"
LIFTED_LIMITS = ["--rate-limit=0", "--connections-per-ip=0", "--signups-per-ip=0"]

# The servers get one core, for all their threads, and the load gets another.
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]


@contextlib.contextmanager
def running(command, core):
    process = subprocess.Popen(
        ["taskset", "-c", str(core), *map(str, command)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "NODE_ENV": "production"},
    )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def data_directory():
    # Beside the build, because the temporary folder may be in memory, where a sync is free.
    return tempfile.TemporaryDirectory(prefix="bench-", dir=BUILD)


@contextlib.contextmanager
def server(name, data=None):
    """Gives the process and its URL."""
    with data_directory() as scratch:
        if name == "dicehall":
            command = [BUILD / "bin/dicehall-server", "--listen=127.0.0.1:0", "--log-level=error"]
            command += ["--data", data or scratch, *LIFTED_LIMITS]
        elif name == "floor":
            command = [BUILD / "bin/bench-floor"]
        elif name == "durable":
            command = [BUILD / "bin/bench-floor", f"{scratch}/updates"]
        elif name == "bun":
            command = [PEERS / "node_modules/.bin/bun", PEERS / "bun-server.js"]
        else:
            command = ["node", PEERS / f"{name}-server.js"]
        with running(command, SERVER_CORE) as process:
            for line in process.stdout:
                if line.startswith("listening on "):
                    yield process, line.split()[-1]
                    return
            raise RuntimeError(f"{name} did not start")


def program(data, *arguments):
    return [BUILD / "bin/dicehall-server", "--data", data, "--admin-secret", SECRET, *arguments]


@contextlib.contextmanager
def default_server(data, *flags):
    command = program(data, "--listen=127.0.0.1:0", "--log-level=error", *flags)
    with running(command, SERVER_CORE) as process:
        yield process, process.stdout.readline().split()[-1]


def cpu_seconds(process):
    """Of all its threads, in user and system mode."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def resident_kib(process, figure="VmRSS"):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split(f"{figure}:")[1].split()[0])


def driver_command(url, tables, rate, seconds, protocol="dicehall", game="slop"):
    command = ["node", PEERS / "driver.js", "--protocol", protocol, "--game", game, "--url", url]
    return [*command, "--tables", tables, "--rate", rate, "--seconds", seconds, "--warmup", 2]


def drive(name, tables, rate, seconds, game="slop"):
    """Gives the `rate` served, µs of `cpu` an action, and ms of `p50`, `p99` and driver `stall`."""
    protocol = name if name in ("colyseus", "boardgameio") else "dicehall"
    with (
        server(name) as (process, url),
        running(driver_command(url, tables, rate, seconds, protocol, game), LOAD_CORE) as driver,
    ):
        json.loads(driver.stdout.readline())
        before = cpu_seconds(process)
        actions = json.loads(driver.stdout.readline())["actions"]
        spent = cpu_seconds(process) - before
        waits = json.loads(driver.stdout.readline())
    return SimpleNamespace(rate=actions / seconds, cpu=spent * 1e6 / actions, **waits)


def report(measure, value, target, unit, detail=""):
    verdict = "met" if value <= target else "MISSED"
    print(
        f"{measure}: {value:.2f}{unit}, target {target:.2f}{unit}, {verdict}. {detail}", flush=True
    )


def load_command(url, **flags):
    command = [BUILD / "bin/dicehall", "--server", url, "load", "--json"]
    return command + [f"--{flag}={value}" for flag, value in flags.items()]


def load(url, **flags):
    """Runs `dicehall load`, and gives its report."""
    with running(load_command(url, **flags), LOAD_CORE) as process:
        return json.loads(process.stdout.read())
