"""A store with 50,000 rated players, the largest tournaments and a long log."""

import asyncio
import contextlib
import hashlib
import json
import random
import sqlite3
import time
from types import SimpleNamespace

import websockets
from harness import LIFTED_LIMITS, default_server
from store import sqlite_number

RATED = 50_000
LONG_LOG = 20_000


def token_of(number):
    return f"{number:064x}"


def player_id(number):
    return "p" + hashlib.sha256(b"%d" % number).hexdigest()[:20]


def add_rated_players(data):
    """The first, who will flood, have the lowest ranks and a page of history."""
    chance = random.Random(1)
    with contextlib.closing(sqlite3.connect(f"{data}/dicehall.sqlite3")) as store, store:
        for number in range(RATED):
            player = player_id(number)
            store.execute(
                "INSERT INTO players (id, token_hash, name, bot, last_seen, signed_up, address)"
                " VALUES (?, ?, ?, 0, unixepoch() * 1000, NULL, '127.0.0.1')",
                (player, hashlib.sha256(token_of(number).encode()).hexdigest(), f"Player {number}"),
            )
            rating = chance.gauss(1500, 150) - (1000 if number < 900 else 0)
            store.execute(
                "INSERT INTO ratings VALUES (?, 'slop', ?, 80, 0.06, 50)", (player, rating)
            )
            store.executemany(
                "INSERT INTO results VALUES (NULL, ?, ?, unixepoch() * 1000, 'slop', 'lost',"
                " '[\"Somebody\"]', 900, 910, 'Player')",
                [(player, chance.getrandbits(40)) for _ in range(50 if number < 900 else 0)],
            )


async def sign_in(url, number):
    """Gives a function that makes a request, which must succeed."""
    socket = await websockets.connect(url, max_size=None, max_queue=None)

    async def do(kind, **fields):
        await socket.send(json.dumps({"type": kind, "id": 1, **fields}))
        while True:
            answer = json.loads(await socket.recv())
            assert answer["type"] != "error", answer
            if "re" in answer or (kind == "act" and answer["type"] == "update"):
                return answer

    await do("hello", token=token_of(number))
    return do


async def play(url):
    players = [await sign_in(url, number) for number in range(160)]
    first = players[0]

    async def start_cup(entrants, games_per_pair):
        terms = {"name": "Cup", "games_per_pair": games_per_pair, "wait_seconds": 0}
        cup = (await first("create_tournament", **terms))["table"]
        for player in players[:entrants]:
            await player("enter", table=cup)
        await first("start", table=cup)
        return cup

    names = {"other": player_id(0), "recovery_key": (await first("recovery_key"))["key"]}
    names["finished_cup"] = await start_cup(141, 2)  # 19,740 games
    for player in players[:140]:
        await player("withdraw", table=names["finished_cup"])
    names["cup_in_play"] = await start_cup(160, 1)
    game = await first("create", game="slop", lineup=["simple", "simple"])
    names["finished_game"] = game["table"]
    names["long_log"] = (await first("create", game="chuck", turn_seconds=0))["table"]
    await first("leave", table=names["cup_in_play"])
    for _ in range(LONG_LOG):
        await first("act", table=names["long_log"], action="roll")
    for player in players:
        await player("create", game="slop")
    for name in ("finished_cup", "finished_game"):
        assert (await first("watch", table=names[name]))["status"] == "over"
    return names


def make_large_store(data):
    with default_server(data) as (server, _):
        server.terminate()
        server.wait()
    add_rated_players(data)
    with default_server(data, *LIFTED_LIMITS) as (server, url):
        names = asyncio.run(play(url))
        server.terminate()
        server.wait()
    with default_server(data) as (server, _):
        while sqlite_number(data, "SELECT count(*) FROM commits") > 100:
            time.sleep(0.1)
        server.terminate()
        server.wait()
    return SimpleNamespace(
        data=data, names=names, tokens=[token_of(number) for number in range(900)]
    )
