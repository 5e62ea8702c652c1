"""A crowd of bots in a tournament, which come back after any failure."""

import asyncio
import collections
import csv
import io
import itertools
import json

import websockets
from harness import EndToEnd, eventually
from wire import ONE_ROLL_GAME, Client, message

BROKEN = (OSError, EOFError, websockets.ConnectionClosed, websockets.InvalidHandshake)


class Entrant:
    """Enters, comes to each game, and rolls. It starts afresh on the next server at any trouble."""

    def __init__(self, name, urls, code, may_play):
        self.name, self.urls, self.code, self.token = name, itertools.cycle(urls), code, None
        self.may_play = may_play

    async def run(self):
        while True:
            try:
                client = await Client.connect(next(self.urls))
                try:
                    await self.play(client)
                finally:
                    client.socket.transport.abort()
            except BROKEN:
                pass
            await asyncio.sleep(0.1)

    async def play(self, client):
        await client.send(
            message("hello", **({"token": self.token} if self.token else {"name": self.name}))
        )
        seats = {}
        async for text in client.socket:
            heard = json.loads(text)
            kind, table = heard["type"], heard.get("table")
            if kind == "welcome":
                self.token = heard["token"]
                await client.send(message("enter", table=self.code))
                for table in heard["tables"] + heard["invitations"]:
                    await client.send(message("join", table=table))
            elif kind == "invited":
                await client.send(message("join", table=table))
            elif kind == "error" and heard["code"] == "unavailable":
                return
            elif kind in ("joined", "update"):
                await self.may_play.wait()
                seat = seats.setdefault(table, heard.get("seat"))
                for turn in heard["waiting"]:
                    if turn["seat"] == seat:
                        await client.send(
                            message("act", table=table, action="roll", step=turn["step"])
                        )


class WithCrowd(EndToEnd):
    """Nobody has a time limit, so every game must be played, however slow the machine."""

    async def open_tournament(self, server, urls, entrants):
        organiser = await server.player("Olga")
        terms = {"name": "Cup", "options": ONE_ROLL_GAME, "games_per_pair": 1, "wait_seconds": 0}
        self.code = (await organiser.do("create_tournament", starts_with=entrants, **terms))[
            "table"
        ]
        await organiser.drop()
        # One of them dawdles, so that the tournament cannot end before a test has done its worst.
        self.dawdler_may_play, at_once = asyncio.Event(), asyncio.Event()
        at_once.set()
        for n in range(entrants):
            may_play = at_once if n else self.dawdler_may_play
            entrant = Entrant(f"Bot {n}", urls[n % len(urls) :] + urls, self.code, may_play)
            self.addCleanup(asyncio.create_task(entrant.run()).cancel)
        self.games = entrants * (entrants - 1) // 2

    async def progress(self, server, share):
        """Waits until that share of the games is finished."""

        async def has_come_so_far():
            status, body = await server.http(f"/v1/tournaments/{self.code}")
            report = json.loads(body) if status == 200 else {"games_finished": 0}
            await asyncio.sleep(0.1)
            return report["games_finished"] >= share * self.games and report

        return await eventually(has_come_so_far, f"{share:.0%} of the tournament")

    async def assert_every_game_counts_once(self, server):
        self.dawdler_may_play.set()
        for share in (0.7, 0.8, 0.9, 1):
            report = await self.progress(server, share)
        self.assertEqual((report["status"], report["reason"]), ("over", "finished"))
        points = {row["player"]: row["points"] for row in report["standings"]}
        self.assertEqual(sum(points.values()), self.games)

        async def rows(file):
            status, body = await server.http(f"/v1/tournaments/{self.code}/{file}")
            self.assertEqual(status, 200)
            return list(csv.DictReader(io.StringIO(body.removeprefix("\ufeff"))))

        self.assertEqual(
            {row["player"]: float(row["points"]) for row in await rows("standings.csv")}, points
        )
        games = await rows("games.csv")
        self.assertEqual({game["reason"] for game in games}, {"finished"})
        self.assertEqual(len({game["table"] for game in games}), self.games)
        self.assertEqual(
            len({frozenset((g["first_player"], g["second_player"])) for g in games}), self.games
        )
        # The first roll wins.
        won = collections.Counter(game["first_player"] for game in games)
        self.assertEqual(won, collections.Counter(points))
        for game in games[:: len(games) // 20]:
            header, *_, last = map(json.loads, await server.log(game["table"]))
            self.assertEqual(header["reserved"], [game["first_player"], game["second_player"]])
            self.assertEqual(last["outcome"], {"winners": [0], "reason": "finished"})
