"""Released nodes and today's in one cluster, as they are while it is upgraded."""

import websockets
from harness import BIN, eventually
from release import RELEASED_BIN
from services import WithCluster, insist
from wire import ONE_ROLL_GAME, check_proofs, message


class Player:
    """Sits at one table through one node, and connects again when it is asked to."""

    def __init__(self, node):
        self.node, self.token, self.updates = node, None, {}

    async def sit(self, table):
        self.table, self.client = table, await self.node.player(token=self.token)
        self.token = self.client.token
        self.client.updates[table] = self.updates
        await insist(self.client, message("join", table=table, since=max(self.updates, default=0)))
        return self

    async def hears(self, seq):
        while seq not in self.updates:
            try:
                await self.client.receive()
            except websockets.ConnectionClosed as closed:
                assert closed.rcvd.code == 1012, closed
                await self.sit(self.table)


class RollingUpgrade(WithCluster):
    async def nodes_of(self, *programs):
        """The released ones start first, since they would refuse a newer format."""
        nodes = {}
        for place, folder in sorted(enumerate(programs), key=lambda one: one[1] == BIN):
            self.programs = folder
            nodes[place] = await self.node()
        return [nodes[place] for place in range(len(programs))]

    async def assert_a_table_is_followed(self, owner, gateway, heir):
        """A player at `gateway` hears it at `owner`, and after that has stopped, at `heir`."""
        first, second, last = await self.nodes_of(owner, gateway, heir)
        host = await first.player("Host")
        table = await host.create("chuck")
        player = await Player(second).sit(table)
        await player.hears((await host.act(table, "clear"))["seq"])

        # Frozen, the player's node cannot take the table for itself.
        await player.node.freeze()
        await first.stop()
        again = await last.player(token=host.token)
        await insist(again, message("act", table=table, action="roll", step=1))
        player.node.thaw()
        log = await last.log(table)
        await player.hears(len(log) - 1)
        self.assertEqual([player.updates[seq] for seq in sorted(player.updates)], log[1:])
        await insist(player.client, message("act", table=table, action="roll", step=0))
        self.assertEqual(check_proofs(await last.log(table)), 1)

    async def test_a_released_gateway_follows_a_table_between_new_nodes(self):
        await self.assert_a_table_is_followed(BIN, RELEASED_BIN, BIN)

    async def test_a_new_gateway_follows_a_table_from_a_released_node(self):
        await self.assert_a_table_is_followed(RELEASED_BIN, BIN, BIN)

    async def test_a_new_gateway_follows_a_table_between_released_nodes(self):
        await self.assert_a_table_is_followed(RELEASED_BIN, BIN, RELEASED_BIN)

    async def test_released_and_new_nodes_keep_one_rating_for_slop(self):
        old, new, reader = await self.nodes_of(RELEASED_BIN, BIN, RELEASED_BIN)
        tokens = [(await old.player(name)).token for name in ("Ada", "Bob")]
        # The node that is first asked holds the queue, and rates its games, until it stops.
        for games, node in enumerate((old, new), start=1):
            ada, bob = [await node.player(token=token) for token in tokens]
            for player in (ada, bob):
                await insist(player, message("queue", game="slop"))
            matched = await ada.until(lambda heard: heard["type"] == "joined")
            await ada.do("leave", table=matched["table"])
            for asked in (reader, new):
                ranked = (await (await asked.player()).do("leaderboard"))["players"]
                counts = [(player["name"], player["games"]) for player in ranked]
                self.assertEqual(counts, [("Bob", games), ("Ada", games)])
            await node.stop()

    async def test_a_released_node_obeys_a_new_nodes_ban_and_passes_its_notice_on(self):
        old, new = await self.nodes_of(RELEASED_BIN, BIN)
        ada, bob = await old.player("Ada"), await old.player("Bob")
        await new.admin("mute", ada.welcome["player"])
        await new.admin("ban", bob.welcome["player"], "--for", "1h")
        self.assertEqual(await bob.close_code(), 1008)
        await new.admin("notice", "Upgrading")
        await ada.until(lambda heard: heard["type"] == "notice")
        await old.admin("unban", bob.welcome["player"])
        self.assertRegex((await new.admin("player", ada.welcome["player"])).out, "Orders:\n  mute")
        await old.player(token=bob.token)

    async def test_nothing_is_folded_until_the_last_released_node_has_gone(self):
        old, new = await self.nodes_of(RELEASED_BIN, BIN)
        ada = await new.player()
        # So many that the new node tidies.
        for _ in range(40):
            table = await ada.create("slop", bots=["simple"], options=ONE_ROLL_GAME)
            await ada.act(table, "roll")
        log = await old.log(table)
        self.assertEqual(await self.postgres.sql("SELECT count(*) FROM dicehall.folds"), "0")
        await old.stop()
        last = await self.node()

        async def is_folded():
            return await self.postgres.sql("SELECT count(*) FROM dicehall.folds") == "40"

        await eventually(is_folded, "the games to be folded")
        self.assertEqual((await last.log(table))[1:], log[1:])

    async def test_a_released_node_that_was_cut_off_is_not_let_back_once_there_are_folds(self):
        old, new = await self.nodes_of(RELEASED_BIN, BIN)
        ada = await new.player()
        await ada.act(await ada.create("slop", bots=["simple"], options=ONE_ROLL_GAME), "roll")
        await old.freeze()
        await self.postgres.sql("DELETE FROM dicehall.leases WHERE NOT knows_folds")
        await self.node()

        async def is_folded():
            return await self.postgres.sql("SELECT count(*) FROM dicehall.folds") == "1"

        await eventually(is_folded, "the game to be folded")
        old.thaw()
        await eventually(lambda: "upgrade the server" in old.program.err, "it to say why")
        self.assertEqual((await old.http("/readyz"))[0], 503)
        await old.kill()
