"""A flood for each request and route that the protocol has, and some that are made to hurt."""

import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Flood:
    """Each connection takes the next of `loops`, and repeats it: requests, or paths to get.

    `$own` is the table that it last came to, and `$number` is always new. The store has the rest.
    """

    title: str
    loops: list
    setup: list = field(default_factory=list)
    connections: int = 900
    players: int = 900
    reconnects: bool = False
    reads: bool = True


def ask(kind, **fields):
    return {"type": kind, **fields}


def slop(snakes=(), ladders=(), **fields):
    board = {"snakes": list(snakes), "ladders": list(ladders)}
    return ask("create", game="slop", options={"board": board, **fields.pop("rules", {})}, **fields)


TABLES = ("$own", "$long_log", "$finished_cup", "$cup_in_play", "$finished_game")
FIELDS = {"game": "slop", "action": "roll", "text": "x" * 280, "name": "Greedy", "player": "$other"}
OWN_TABLE = ask("create", game="chuck")
ROLL = ask("act", table="$own", action="roll")
LEAVE = ask("leave", table="$own")
WATCH_LOG = ask("watch", table="$long_log")
NEW_CUP = ask("create_tournament", name="Cup", house=["simple"] * 8, games_per_pair=20)
SCRIPTED = ask("create", game="slop", practice={"dice": [[6] * 10_000] * 2})
UNWINNABLE = [[head, 1] for head in range(94, 100)]
CHAINED = [[head, head - 1] for head in range(3, 100)]
HOUSE_ONLY = {"lineup": ["never", "never"], "rules": {"toggle": False, "shield": False}}
NEW_BOARDS = [slop(UNWINNABLE, [[1 + i % 50, 51 + i // 50]], bots=["perfect"]) for i in range(900)]
WON_AT_ONCE = [slop(ladders=[[1, 100]], bots=["never"], practice={"dice": [[1]]}), ROLL]

MADE_TO_HURT = [
    Flood("one player renames", [[ask("rename", name="Greedy")]], players=1),
    Flood("one player links", [[ask("link")]], players=1),
    Flood(
        "one player acts", [[ask("act", table="$long_log", action="roll")]], [WATCH_LOG], players=1
    ),
    Flood("each acts at a table of their own", [[ROLL]], [OWN_TABLE]),
    Flood("a recovery key signs in", [[ask("hello", code="$recovery_key")]], reconnects=True),
    Flood("a crowd chats", [[ask("chat", table="$long_log", text="Hello")]], [WATCH_LOG]),
    Flood("a crowd comes and goes", [[ask("join", table="$long_log"), LEAVE]], [WATCH_LOG]),
    Flood("catch-ups on the long log", [[{**WATCH_LOG, "since": 0}]]),
    Flood("catch-ups that are not read", [[{**WATCH_LOG, "since": 0}]], reads=False),
    Flood("cross-tables", [[ask("tournament", table="$cup_in_play", cross_table=True)]]),
    Flood(
        "cross-tables that are not read",
        [[ask("tournament", table="$cup_in_play", cross_table=True)]],
        reads=False,
    ),
    Flood("tables are made with new keys", [[ask("create", game="slop", key="$number"), LEAVE]]),
    Flood("tables are made and left", [[ask("create", game="slop"), LEAVE]]),
    Flood("tables with long scripts are made and left", [[SCRIPTED, LEAVE]]),
    Flood("rematches are offered and left", [[*WON_AT_ONCE, ask("rematch", table="$own"), LEAVE]]),
    Flood("new boards against `perfect`", [[board, LEAVE] for board in NEW_BOARDS]),
    Flood("bots queue", [[ask("queue", house="never", house_after_seconds=0)]]),
    Flood("64 KB of JSON", [[ask("list", junk=[0] * 30_000)]]),
    Flood("ten tournaments of house bots", [[]], [NEW_CUP, ask("start", table="$own")], 10),
    Flood("100 house games that cannot be won", [[]], [slop(UNWINNABLE, **HOUSE_ONLY)], 100),
    Flood("100 house games with chains of snakes", [[]], [slop(CHAINED, **HOUSE_ONLY)], 100),
    Flood(
        "100 house games that are not read", [[]], [slop(CHAINED, **HOUSE_ONLY)], 100, reads=False
    ),
]


def requests_of_the_protocol():
    """Gives the schema of each."""
    programs = Path(os.environ.get("DICEHALL_BIN", ROOT / "build/bin"))
    document = json.loads(subprocess.check_output(programs / "print-asyncapi"))
    schemas = document["components"]["schemas"]
    for reference in document["operations"]["receiveRequest"]["messages"]:
        schema = schemas[reference["$ref"].split("/")[-1]]
        yield schemas["SlopCreateRequest"] if "oneOf" in schema else schema


def flood_of_request(schema):
    kind = schema["properties"]["type"]["const"]
    if kind == "hello":
        return Flood("`hello`", [[ask("hello", token="$token")]], reconnects=True)
    needed = [name for name in schema["required"] if name not in ("type", "table")]
    request = ask(kind, **{name: FIELDS[name] for name in needed})
    if "table" not in schema["required"]:
        return Flood(f"`{kind}`", [[request]])
    return Flood(f"`{kind}`", [[{**request, "table": table}] for table in TABLES], [OWN_TABLE])


def routes_of_the_protocol():
    section = (ROOT / "docs/protocol.md").read_text().split("\n## HTTP\n")[1]
    for cell in re.findall(r"^\| (`/.*?) \|", section, re.M):
        yield from re.findall(r"`(.*?)`", cell)


def flood_of_route(route):
    ids = ("$finished_cup", "$cup_in_play") if "tournaments" in route else ("$long_log",)
    return Flood(f"GET `{route}`", [[route.replace("<id>", table)] for table in ids])


def all_floods():
    return [
        Flood("nobody else is there", [[]], connections=0),
        *map(flood_of_request, requests_of_the_protocol()),
        *map(flood_of_route, routes_of_the_protocol()),
        *MADE_TO_HURT,
    ]
