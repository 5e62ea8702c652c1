"""Learns Pig for two. It knows the die, and only `end` lines teach it what a score is worth."""

import json
import math
import sys

weights = [0.0] * 6
held: dict[tuple[str, int], list[tuple[int, int]]] = {}  # By table and seat: where it has held.
games = 0


def features(own: int, other: int, target: int) -> list[float]:
    mine, theirs = 1 - own / target, 1 - other / target  # What each has still to go.
    lead = (theirs - mine) / math.sqrt(0.2 + mine + theirs)
    return [1, 3 * lead, mine, theirs, math.sqrt(mine), math.sqrt(theirs)]


def chance(own: int, other: int, target: int) -> float:
    """Of winning, if the turn passes with these scores."""
    if own >= target:
        return 1
    odds = sum(w * x for w, x in zip(weights, features(own, other, target), strict=True))
    return 1 / (1 + math.exp(-odds))


for line in map(json.loads, sys.stdin):
    if line["type"] not in ("decide", "end"):
        continue
    seat, state, target = line["seat"], line["state"], line["options"]["target"]
    if line["type"] == "decide":
        own, other, pot = state["scores"][seat], state["scores"][1 - seat], state["pot"]
        rolled = [own] + [own + pot + die for die in range(2, 7)]
        holds = 6 * chance(own + pot, other, target) >= sum(
            chance(s, other, target) for s in rolled
        )
        if holds and own + pot < target:
            held.setdefault((line["table"], seat), []).append((own + pot, other))
        print(json.dumps({"action": "hold" if holds else "roll"}), flush=True)
    else:
        has_won, games = seat in line["outcome"]["winners"], games + 1
        holdings = held.pop((line["table"], seat), [])
        for own, other in holdings if line["outcome"]["reason"] == "finished" else []:
            step = 0.2 / math.sqrt(10 + games) * (has_won - chance(own, other, target))
            weights = [
                w + step * x for w, x in zip(weights, features(own, other, target), strict=True)
            ]
