"""SIGKILL at random moments under load loses nothing. DICEHALL_KILLS says how many times."""

import asyncio
import contextlib
import json
import os
import random

import websockets
from harness import EndToEnd, eventually
from wire import Client, check_proofs

KILLS = int(os.environ.get("DICEHALL_KILLS", "3"))
GAMES = [
    {"game": "slop", "bots": ["simple"]},
    {"game": "slop", "seats": 4, "bots": ["simple"] * 3},
    {"game": "chuck", "seats": 2, "bots": ["simple"], "options": {"rounds": 150}},
] * 2


class Regular:
    """Plays one table after another, and remembers all that it was told across connections."""

    def __init__(self, token, game):
        self.token, self.game = token, game
        self.commits = {}  # table -> its first commit
        self.updates = {}  # table -> seq -> text
        self.table = None

    async def play(self, client, games):
        self.client = client
        client.updates.update(self.updates)
        self.updates = client.updates
        if self.table:
            await client.do("join", table=self.table, since=len(self.updates[self.table]))
        for _ in range(games):
            if not self.table:
                joined = await client.do("create", key=f"game {len(self.commits)}", **self.game)
                self.table = joined["table"]
                self.commits[self.table] = joined.get("commit") if joined["seq"] == 0 else None
                await client.do("join", table=self.table, since=0)
            last = await client.play(self.table)
            await client.update(self.table, last["seq"])
            self.table = None


class Kills(EndToEnd):
    async def test_nothing_announced_is_lost_or_changed(self):
        self.server = await self.serve("--signups-per-ip", 0)
        self.players = {}  # token -> the player's id and name
        self.regulars = [Regular(await self.sign_up(), game) for game in GAMES]
        for _ in range(KILLS):
            await self.kill_under_load()
            await self.server.start()
            await self.assert_all_is_there()

        for regular in self.regulars:
            await regular.play(await self.server.player(token=regular.token), games=1)
        rolls = updates = tables = 0
        for regular in self.regulars:
            for table in regular.commits:
                log = await self.server.log(table)
                self.assertEqual(regular.updates[table], dict(enumerate(log[1:], 1)))
                rolls += check_proofs(log)
                updates += len(log) - 1
                tables += 1
        print(
            f"\n{KILLS} kills: {len(self.players)} players, {tables} tables, "
            f"{updates} announced updates, {rolls} proofs checked; 0 lost or changed"
        )

    async def sign_up(self):
        client = await self.server.player(f"Player {len(self.players)}")
        self.players[client.token] = (client.welcome["player"], client.welcome["name"])
        await client.drop()
        return client.token

    async def kill_under_load(self):
        async def play_until_killed(regular, client):
            with contextlib.suppress(websockets.ConnectionClosed):
                await regular.play(client, games=1000)

        clients = [await self.server.player(token=regular.token) for regular in self.regulars]
        load = asyncio.gather(*map(play_until_killed, self.regulars, clients))
        await eventually(lambda: load.done() or all(len(c.heard) > 10 for c in clients), "play")
        await asyncio.sleep(random.uniform(0, 0.2))
        await self.sign_up()
        await asyncio.sleep(random.uniform(0, 0.005))
        await self.server.kill()
        await load
        for client in clients:
            client.heard.clear()

    async def assert_all_is_there(self):
        for token, player in self.players.items():
            client = await (await Client.connect(self.server.url)).hello(None, token)
            await client.drop()
            self.assertEqual((client.welcome["player"], client.welcome["name"]), player)
        for regular in self.regulars:
            for table, commit in regular.commits.items():
                log = await self.server.log(table)
                stored = dict(enumerate(log))
                lost = [s for s, text in regular.updates[table].items() if stored.get(s) != text]
                self.assertEqual(lost, [], f"updates of {table} are lost or changed")
                if commit:
                    self.assertEqual(json.loads(log[0])["commit"], commit)
