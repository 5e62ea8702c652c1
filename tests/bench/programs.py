"""Measures the offline arena with a Python program in one seat."""

import contextlib
import json
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

from harness import BUILD, CORES

PROGRAM = shlex.join([sys.executable, str(BUILD.parent / "bots/programs/simple.py")])


def run_arena(games):
    """Gives the seconds from start to exit, the arena's own peak KiB, and the program's result."""
    command = [
        "taskset",
        "-c",
        ",".join(map(str, CORES[:2])),
        BUILD / "bin/dicehall-server",
        "arena",
    ]
    command += ["--program", f"mine={PROGRAM}", "--strategies", "mine,perfect", "--threads", "2"]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [*command, "--games", str(games), "--json"], stdout=subprocess.PIPE
    ) as arena:
        while arena.poll() is None:
            with contextlib.suppress(TypeError):  # It has just exited.
                status = Path(f"/proc/{arena.pid}/status").read_text()
                peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1])
            time.sleep(0.05)
        return time.perf_counter() - start, peak, json.load(arena.stdout)["results"][0]
