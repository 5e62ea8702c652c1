"""SLOP's simple strategy: toggle unless the next seat has more paths down than up within reach."""

import json
import sys

for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] != "decide":
        continue
    state, dice, board = ask["state"], ask["options"]["dice"], ask["options"]["board"]
    rival = state["positions"][(ask["seat"] + 1) % len(state["positions"])]
    paths = [p[::-1] if state["reversed"] else p for p in board["snakes"] + board["ladders"]]
    ends = dict(reversed(paths))  # Of two paths from one square, the first counts.
    up = [ends[at] > at for at in ends if dice <= at - rival <= 6 * dice and at < 100]
    print(json.dumps({"action": "toggle" if 2 * sum(up) >= len(up) else "keep"}), flush=True)
