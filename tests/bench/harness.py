"""Starts the servers and the load, and reads what they cost from /proc."""

import contextlib
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
PEERS = HERE / "peers"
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
            command = [BUILD / "bin/dicehall-server", "--listen=127.0.0.1:0", "--log-level=warn"]
            command += ["--data", data or scratch, *LIFTED_LIMITS]
        elif name == "floor":
            command = [BUILD / "bin/bench-floor"]
        else:
            command = ["node", PEERS / f"{name}-server.js"]
        with running(command, SERVER_CORE) as process:
            for line in process.stdout:
                if line.startswith("listening on "):
                    yield process, line.split()[-1]
                    return
            raise RuntimeError(f"{name} did not start")


def cpu_seconds(process):
    """Of all its threads, in user and system mode."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def resident_kib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


def drive(name, tables, rate, seconds):
    """Runs the common driver. Gives actions a second, and the server's µs of CPU for each."""
    protocol = name if name in ("colyseus", "boardgameio") else "dicehall"
    with server(name) as (process, url):
        command = ["node", PEERS / "driver.js", "--protocol", protocol, "--url", url]
        command += ["--tables", tables, "--rate", rate, "--seconds", seconds, "--warmup", 2]
        with running(command, LOAD_CORE) as driver:
            json.loads(driver.stdout.readline())
            before = cpu_seconds(process)
            result = json.loads(driver.stdout.readline())
            spent = cpu_seconds(process) - before
    return result["actions"] / result["seconds"], spent * 1e6 / result["actions"]


def load_command(url, **flags):
    command = [BUILD / "bin/dicehall", "--server", url, "load", "--json"]
    return command + [f"--{flag}={value}" for flag, value in flags.items()]


def load(url, **flags):
    """Runs `dicehall load`, and gives its report."""
    with running(load_command(url, **flags), LOAD_CORE) as process:
        return json.loads(process.stdout.read())


def sync_milliseconds():
    """The 99th percentile of rewriting a page and syncing it, where the journal lives."""
    times = []
    with data_directory() as folder, open(Path(folder) / "file", "wb", buffering=0) as file:
        file.write(bytes(4096 * 1000))
        os.fsync(file.fileno())
        for page in range(1000):
            start = time.perf_counter()
            os.pwrite(file.fileno(), os.urandom(4096), 4096 * page)
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - start)
    return sorted(times)[989] * 1000
