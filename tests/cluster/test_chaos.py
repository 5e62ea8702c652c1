"""Bots play across three nodes while everything fails, and all that they heard is checked."""

import asyncio
import collections
import json
import os
import random
import secrets
import sys

import websockets
from harness import eventually
from services import Haproxy, WithCluster, insist
from wire import Client, check_proofs, message

FAULTS = int(os.environ.get("DICEHALL_FAULTS", "5"))
PAIRS = 9
BROKEN = (OSError, EOFError, websockets.ConnectionClosed, websockets.InvalidHandshake)


class Bot:
    """Reconnects and retries, but never on a timeout: a request met with silence fails the test."""

    def __init__(self, test, urls):
        self.test, self.urls = test, urls
        self.client = self.token = self.table = self.have = None
        self.moves = 0

    async def reconnect(self):
        client = await Client.connect(random.choice(self.urls))
        self.test.clients.append(client)
        self.test.addAsyncCleanup(client.drop)
        client.on_message = self.check_for_a_gap
        hello = {"token": self.token} if self.token else {"name": "Bot"}
        self.token = (await insist(client, message("hello", **hello)))["token"]
        if self.table:
            await insist(client, message("join", table=self.table, since=self.have))
        self.client = client

    def check_for_a_gap(self, heard):
        if heard["type"] == "update" and heard["table"] == self.table:
            assert heard["seq"] <= self.have + 1, f"{heard} follows {self.have}"
            self.have = max(self.have, heard["seq"])

    async def persist(self, attempt):
        async def succeeds():
            try:
                if not self.client:
                    await self.reconnect()
                return await attempt()
            except asyncio.TimeoutError:
                raise
            except BROKEN:
                self.client = None
                return None

        return await eventually(succeeds, "a connection")

    async def sit(self, kind, **fields):
        self.table = None
        request = message(kind, **fields)
        joined = await self.persist(lambda: insist(self.client, request))
        self.table, self.have = joined["table"], joined["seq"]
        return self.table

    async def play(self):
        async def my_turn():
            while (view := self.client.views[self.table])["status"] != "over":
                if [turn["seat"] for turn in view["waiting"]] == [self.client.seats[self.table]]:
                    break
                await self.client.receive()
            return view

        while (view := await self.persist(my_turn))["status"] != "over":
            (turn,) = view["waiting"]
            fields = {"action": random.choice(turn["actions"]), "entropy": secrets.token_hex(8)}
            request = message("act", table=self.table, step=turn["step"], **fields)
            self.test.actions[self.table].append(request["id"])
            await self.persist(lambda request=request: insist(self.client, request))
            self.moves += 1


class Chaos(WithCluster):
    lease_seconds = 3

    async def keep_playing(self, first, second):
        while not self.is_ending:
            table = await first.sit("create", game="slop", key=secrets.token_hex(8))
            await second.sit("join", table=table)
            await asyncio.gather(first.play(), second.play())

    async def meanwhile(self, condition, what):
        def check():
            for games in self.games:
                if games.done():
                    games.result()
            return condition()

        await eventually(check, what)

    async def all_have_moved(self):
        before = [bot.moves for bot in self.bots]
        await self.meanwhile(
            lambda: all(
                bot.moves > moves + 1 for bot, moves in zip(self.bots, before, strict=True)
            ),
            "every bot to move",
        )

    async def until_a_lease_is_revoked(self):
        leases = "SELECT count(*) FROM dicehall.leases"

        async def is_revoked():
            return int(await self.postgres.sql(leases)) < 3

        await self.meanwhile(is_revoked, "a takeover")

    async def kill(self, node):
        await node.kill()
        if random.random() < 0.5:
            await self.all_have_moved()
        await node.start()

    async def freeze(self, node):
        await node.freeze()
        try:
            await self.until_a_lease_is_revoked()
        finally:
            node.thaw()

    async def restart(self, node):
        await node.stop()
        await node.start()

    async def restart_postgres(self, node):
        await self.interrupt(self.postgres, node)

    async def restart_nats(self, node):
        await self.interrupt(self.nats, node)

    async def interrupt(self, service, node):
        """Half the time, a node dies during the outage."""
        await service.stop()
        await node.answers("/readyz", 503)
        if dies := random.random() < 0.5:
            await node.kill()
        await service.start()
        if dies:
            await node.start()

    async def test_nothing_announced_is_lost_or_applied_twice_and_every_game_ends(self):
        nodes = await self.nodes(3, "--signups-per-ip", 0)
        balancer = await Haproxy(self).start(nodes)
        self.clients, self.actions, self.is_ending = [], collections.defaultdict(list), False
        # A bot that bypasses the balancer stays with a frozen node, and hears what it says next.
        routes = ([balancer.url], [node.url for node in nodes])
        pairs = [[Bot(self, urls) for urls in random.sample(routes, 2)] for _ in range(PAIRS)]
        self.bots = [bot for pair in pairs for bot in pair]
        self.games = [asyncio.create_task(self.keep_playing(*pair)) for pair in pairs]

        kinds = [self.kill, self.freeze, self.restart, self.restart_postgres, self.restart_nats]
        faults = (kinds * FAULTS)[:FAULTS]
        random.shuffle(faults)
        for fault in faults:
            await self.all_have_moved()
            await fault(random.choice(nodes))
        self.is_ending = True
        await asyncio.gather(*self.games)
        await nodes[0].answers("/readyz", 200)
        await self.audit(nodes[0])

    async def audit(self, node):
        logs = {table: await node.log(table) for table in self.actions}
        heard = 0
        for client in self.clients:
            for table, updates in client.updates.items():
                heard += len(updates)
                for seq, text in updates.items():
                    self.assertEqual([text], logs[table][seq : seq + 1], "lost, or changed")
        for table, log in logs.items():
            updates = [json.loads(line) for line in log[1:]]
            self.assertEqual([update["seq"] for update in updates], list(range(1, len(log))))
            applied = [update["cause"]["id"] for update in updates if update["cause"]]
            self.assertEqual(applied, self.actions[table], "each action must be applied once")
            self.assertEqual(updates[-1]["status"], "over")
            check_proofs(log)
        self.assertEqual(
            await self.postgres.sql("SELECT count(*) FROM dicehall.tables"), str(len(logs))
        )
        actions = sum(map(len, self.actions.values()))
        print(
            f"{FAULTS} faults, {len(logs)} games, {actions} actions, {heard} updates heard",
            file=sys.stderr,
        )
