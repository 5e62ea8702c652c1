"""Liar's Dice on PostgreSQL and in a cluster."""

from cups import lifts_in, shake
from services import WithCluster, insist
from wire import message


class Cups(WithCluster):
    lease_seconds = 3

    async def test_a_cup_reaches_another_node_and_outlives_a_takeover(self):
        owner, other = await self.node(), await self.node()
        ada, bob = await owner.player("Ada"), await other.player("Bob")
        screen = await other.player(token=ada.token)
        table = await ada.create("liars")
        await insist(bob, message("join", table=table))
        await insist(screen, message("watch", table=table))
        cups = await shake(table, ada, bob)
        await screen.update(table, (await ada.act(table, "bid", count=2, face=3))["seq"])
        self.assertNotIn("cup", [heard["type"] for heard in screen.heard])
        await owner.kill()

        bob = await other.player(token=bob.token)
        self.assertEqual((await insist(bob, message("join", table=table)))["cup"], cups[1])
        await bob.act(table, "challenge")
        self.assertEqual(lifts_in(await other.log(table)), [cups])
