"""Counts the instructions and allocations of an action, under callgrind."""

import subprocess

from harness import BUILD, data_directory, report

PROFILE = BUILD / "callgrind.out"


def totals_outside_libcrypto():
    """Instructions, and calls of malloc. Valgrind hides SHA's instructions from libcrypto."""
    instructions = allocations = 0
    place = {}
    lines = iter(PROFILE.read_text().splitlines())
    for line in lines:
        key, _, value = line.partition("=")
        is_ours = "libcrypto" not in place.get("ob", "")
        if line[:1].isdigit():
            instructions += is_ours * int(line.split()[1])
        elif key == "calls":
            allocations += (is_ours and place["cfn"] == "malloc") * int(value.split()[0])
            next(lines)  # What the call cost, which its callee's own lines have too.
        else:
            place[key] = value
    if instructions == 0:
        raise RuntimeError(f"{PROFILE} has no count")
    return instructions, allocations


def count_instructions(_options):
    command = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={PROFILE}"]
    command += ["--zero-before=*::counted(*", "--compress-strings=no", "--compress-pos=no"]
    with data_directory() as data:
        actions = int(subprocess.check_output([*command, BUILD / "bin/bench-instructions", data]))
    instructions, allocations = totals_outside_libcrypto()
    detail = f"It has {allocations / actions:.1f} allocations. The profile is {PROFILE}."
    report("Thousands of instructions an action", instructions / actions / 1000, 36, "", detail)
