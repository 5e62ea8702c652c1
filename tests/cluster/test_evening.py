"""An evening and a long clock on PostgreSQL and in a cluster."""

from services import WithCluster, insist
from wire import ONE_ROLL_GAME, message

DAY = 24 * 3600


class Evening(WithCluster):
    lease_seconds = 3

    async def test_an_evening_its_pause_and_its_long_clock_outlive_a_takeover(self):
        owner, other = await self.node(), await self.node()
        ada, bob = await owner.player("Ada"), await other.player("Bob")
        first = table = await ada.create("slop", options=ONE_ROLL_GAME, turn_seconds=3 * DAY)
        for roller, game in ((ada, {"options": ONE_ROLL_GAME}), (bob, {})):
            await insist(bob, message("join", table=table))
            await roller.act(table, "roll")
            await bob.do("chat", table=table, text="Again")
            table = (await ada.do("rematch", table=table, game="slop", seats=2, **game))["table"]
            await bob.until(lambda heard, table=table: heard.get("next") == table)
        before = await insist(bob, message("join", table=table))
        await ada.do("pause", table=table)
        paused_at = ada.views[table]["at"]
        await owner.kill()

        cy = await other.player("Cy")
        self.assertEqual((await insist(cy, message("watch", table=first)))["rematch"], table)
        bob = await other.player(token=bob.token)
        back = await insist(bob, message("join", table=table, recent=0))
        self.assertTrue(back["paused"])
        self.assertEqual([line["text"] for line in back["chat"]], ["Again", "Again"])
        self.assertEqual([tally["wins"] for tally in back["evening"]["scores"]], [1, 1])
        self.assertEqual((await insist(bob, message("rematch", table=first)))["table"], table)
        await bob.do("resume", table=table)
        resumed = bob.views[table]
        self.assertEqual(
            resumed["waiting"][0]["deadline"] - resumed["at"],
            before["waiting"][0]["deadline"] - paused_at,
        )
