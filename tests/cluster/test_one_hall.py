"""Whichever nodes the players are on, they find one hall."""

import asyncio
import itertools

import test_chuck
import test_devices
import test_moderation
import test_playing
from harness import eventually
from services import WithCluster, insist
from wire import ONE_ROLL_GAME, check_proofs, events, message


def of_type(kind):
    return lambda heard: heard["type"] == kind


class TakingTurns(WithCluster):
    """Runs a single server's tests with each connection on the next of three nodes."""

    async def serve(self, *flags):
        nodes = await self.nodes(3, *flags)
        connectors = itertools.cycle([node.connect for node in nodes])
        nodes[-1].connect = lambda **options: next(connectors)(**options)
        return nodes[-1]


class Playing(test_playing.Playing, TakingTurns):
    pass


class Chuck(test_chuck.Chuck, TakingTurns):
    pass


class Devices(test_devices.Devices, TakingTurns):
    pass


class Moderation(test_moderation.Moderation, TakingTurns):
    async def serve(self, *_secret):
        return await super().serve()


class OneHall(WithCluster):
    async def asyncSetUp(self):
        await super().asyncSetUp()
        self.first, self.second, self.third = await self.nodes(3, "--guesses-per-ip", 3)
        self.ada, self.bob = await self.first.player("Ada"), await self.second.player("Bob")

    async def test_a_passive_watcher_is_still_away_when_the_table_has_moved(self):
        table = await self.ada.create("chuck")
        await self.bob.do("join", table=table)
        await self.bob.do("watch", table=table, passive=True)
        await self.first.stop()
        self.assertEqual(await self.bob.close_code(), 1012)
        bob = await self.second.player(token=self.bob.token)
        await insist(bob, message("watch", table=table, passive=True))
        ada = await self.third.player(token=self.ada.token)
        await insist(ada, message("join", table=table))
        await bob.update(table, (await ada.act(table, "clear"))["seq"])
        self.assertEqual((await ada.do("join", table=table))["away"], [1])

    async def test_the_lobby_and_a_players_tables_span_the_nodes(self):
        ada, bob = self.ada, self.bob
        tables = [await who.create("slop") for who in (ada, bob) * 60]
        hidden = await ada.create("chuck", private=True)
        await bob.drop()
        again = await self.third.player(token=ada.token)
        self.assertEqual(sorted(again.welcome["tables"]), sorted([*tables[::2], hidden]))

        async def lobby():
            page = await ada.do("list")
            return page["tables"] + (await ada.do("list", after=page["next"]))["tables"]

        async def bob_is_away():
            return sum(entry["away"] == [0] for entry in await lobby()) == 60

        await eventually(bob_is_away, "the lobby to show Bob away")
        self.assertEqual([entry["table"] for entry in await lobby()], sorted(tables))
        self.assertEqual((await again.do("list", game="chuck"))["tables"], [])
        self.assertEqual(len((await self.third.admin("tables")).out.splitlines()), 121)

    async def test_one_key_sent_to_every_node_at_once_opens_one_table(self):
        nodes = (self.first, self.second, self.third)
        twins = [await node.player(token=self.ada.token) for node in nodes]
        for key in map(str, range(10)):
            tables = await asyncio.gather(*(twin.create("slop", key=key) for twin in twins))
            self.assertEqual(len(set(tables)), 1)

    async def test_a_rated_game_is_matched_played_and_ranked(self):
        for player in (self.ada, self.bob):
            await player.do("queue", game="slop")
        for player in (self.ada, self.bob):
            table = (await player.until(of_type("joined")))["table"]
        await asyncio.gather(self.ada.play(table), self.bob.play(table))
        self.assertGreater(check_proofs(await self.third.log(table)), 0)
        ranked = (await (await self.third.player("Eve")).do("leaderboard"))["players"]
        self.assertEqual(sorted(player["name"] for player in ranked), ["Ada", "Bob"])

    async def test_an_invitation_chat_and_a_rematch_cross_the_nodes(self):
        ada, bob, host = self.ada, self.bob, await self.third.player("Host")
        players = [ada.welcome["player"], bob.welcome["player"]]
        table = await host.create("slop", players=players, options=ONE_ROLL_GAME)
        twin = await self.first.player(token=bob.token)
        self.assertEqual(twin.welcome["invitations"], [table])
        for player in (ada, bob):
            self.assertEqual((await player.until(of_type("invited")))["table"], table)
            await player.do("join", table=table)
        await ada.act(table, "roll")
        await bob.do("chat", table=table, text="Again?")
        self.assertEqual((await ada.until(of_type("chat")))["text"], "Again?")
        rematch = (await bob.do("rematch", table=table))["table"]
        await ada.until(of_type("rematch"))
        self.assertEqual((await ada.do("rematch", table=table))["table"], rematch)

    async def test_requests_for_different_nodes_are_answered_in_order(self):
        tables = [await self.ada.create("chuck"), await self.bob.create("chuck")]
        eve = await self.third.player("Eve")
        requests = [message("stats", table=table) for table in tables * 10]
        requests[5:5] = [message("list"), message("nonsense"), message("history")]
        for request in requests:
            await eve.send(request)
        self.assertEqual(
            [(await eve.receive())["re"] for _ in requests], [r["id"] for r in requests]
        )

    async def test_a_request_right_behind_hello_is_routed_and_caught_up(self):
        table = await self.ada.create("chuck")
        await self.ada.make_updates(table, 3)
        for node in (self.first, self.second):
            again = await node.connect()
            await again.send(message("hello", token=self.ada.token))
            await again.do("join", table=table, since=0)
            await again.update(table, 3)
            self.assertEqual(again.updates[table], self.ada.updates[table])

    async def test_a_long_log_is_caught_up_on_through_another_node(self):
        table = await self.ada.create("chuck")
        await self.ada.make_updates(table, 3000)
        await self.bob.do("watch", table=table, since=0)
        await self.bob.update(table, 3000)
        self.assertEqual(
            list(self.bob.updates[table].items()), list(self.ada.updates[table].items())
        )

    async def test_a_guesser_cannot_tell_a_private_table_on_another_node(self):
        hidden = await self.ada.create("slop", private=True)
        for _ in range(3):
            self.assert_refused(await self.bob.ask("watch", table="0000-0000"), "no_such_table")
        self.assert_refused(await self.bob.ask("watch", table=hidden), "rate_limited")

    async def test_an_operator_reaches_every_node_from_any(self):
        ada, bob, office = self.ada, self.bob, self.third
        closed, kept = await ada.create("chuck"), await ada.create("chuck")
        await bob.do("join", table=kept)
        await office.admin("close", closed)
        self.assertTrue(events(await ada.update(closed, 1), "closed"))
        await office.admin("notice", "Hello, all")
        for player in (ada, bob):
            await player.until(of_type("notice"))

        await office.admin("delete", bob.welcome["player"])
        self.assertEqual(await bob.close_code(), 1008)
        self.assertEqual(sum(heard["type"] == "notice" for heard in bob.heard), 1)
        self.assertTrue(events(await ada.update(kept, 2), "unseated"))
        self.assertNotIn("Bob", "".join(await office.log(kept)))

        await office.admin("ban", ada.welcome["player"])
        self.assertEqual(await ada.close_code(), 1008)
        refused = await (await (await self.node()).connect()).ask("hello", token=ada.token)
        self.assert_refused(refused, "banned")


class Deadlines(WithCluster):
    async def test_a_hello_that_waits_its_turn_is_in_time(self):
        node = await self.node("--hello-seconds", 1, "--rate-limit", 500, "--work-per-ip", 300)
        await asyncio.gather(node.player("Ada"), node.player("Bob"))
